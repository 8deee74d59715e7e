"""The guides: what each shows, who plays with which, and what a table allows."""

from collections.abc import Sequence

from cli.i18n import N_, _
from cli.words.players import player_names
from iota_net.protocol.guides import Guide, GuideLimit
from iota_net.status import Seat

_NAMES = {Guide.POINTS: N_("points"), Guide.CELLS: N_("cells"), Guide.NONE: N_("none")}
_SUMMARIES = {
    Guide.POINTS: N_("Points: each cell that fits shows its points"),
    Guide.CELLS: N_("Cells: the cells that fit are lit"),
    Guide.NONE: N_("None: nothing is lit, as with real cards"),
}
_PLAYED_WITH = {
    Guide.POINTS: N_("with points shown"),
    Guide.CELLS: N_("with cells lit"),
    Guide.NONE: N_("with no guide"),
}


def guide_names() -> dict[Guide, str]:
    return {guide: _(name) for guide, name in _NAMES.items()}


def guide_summary(guide: Guide) -> str:
    return _(_SUMMARIES[guide])


def played_with(guide: Guide) -> str:
    return _(_PLAYED_WITH[guide])


def tell_guides(seats: Sequence[Seat]) -> list[str]:
    """A sentence for each guide that is in use."""
    named = list(zip(player_names(seats), seats, strict=True))
    users = {guide: [name for name, seat in named if seat.guide is guide] for guide in Guide}
    return [
        f"{played_with(guide).capitalize()}: {', '.join(names)}."
        for guide, names in users.items()
        if names
    ]


def tell_most_allowed(most: Guide) -> str:
    return {
        Guide.POINTS: _("Any guide is allowed at this table."),
        Guide.CELLS: _("At this table, cells may be lit but show no points."),
        Guide.NONE: _("At this table, no cells are lit."),
    }[most]


def tell_limit(limit: GuideLimit) -> list[str]:
    """Nothing if there is none."""
    if limit.most is Guide.POINTS:
        return []
    lifted = _("That does not apply to: {names}.").format(names=", ".join(limit.lifted))
    return [f"{tell_most_allowed(limit.most)} {lifted if limit.lifted else ''}".rstrip()]
