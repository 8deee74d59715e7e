"""The standings as a table of text, for any front end."""

from collections.abc import Sequence
from dataclasses import dataclass

from wcwidth import clip, ljust, rjust, width

from cli.i18n import N_, _
from cli.people import standings as ranking
from cli.people.auto_level import Skill
from cli.people.records import GameOutcome
from cli.people.standings import DuplicateStanding, Standing
from cli.words.guides import guide_names
from cli.words.players import player_names
from cli.words.statistics import NOTHING, whole
from cli.words.turns import percent
from iota_net.protocol.charter import Player

_HEADINGS = (
    "",
    N_("Name"),
    N_("Rating"),
    N_("Games"),
    N_("Wins"),
    N_("Matches"),
    N_("Mean score"),
    N_("Skill"),
    N_("Form"),
)
_DUPLICATE_HEADINGS = ("", N_("Name"), N_("Share"), N_("Games"), N_("Wins"))
_LEFT_OUT_FIRST = ("Mean score", "Matches", "Skill", "Games", "Form")
"""Of a table that is too wide."""
_SHORTENED_NAME = 14
_GAP = "  "


@dataclass(frozen=True)
class StandingsTable:
    headings: tuple[str, ...]
    """In English."""
    rows: tuple[tuple[str, ...], ...]
    """Each begins with the place and the name."""
    note: str
    """How it is ranked."""

    def lines(self, room: int) -> list[str]:
        """The headings and then each row, without the columns that there is no room for."""
        cells = zip((each and _(each) for each in self.headings), *self.rows, strict=True)
        columns = dict(zip(self.headings, cells, strict=True))
        widths = {name: max(map(width, cells)) for name, cells in columns.items()}

        def is_too_wide() -> bool:
            return sum(widths.values()) + len(_GAP) * (len(widths) - 1) > room

        if is_too_wide():
            widths["Name"] = min(widths["Name"], _SHORTENED_NAME)
        for name in _LEFT_OUT_FIRST:
            if is_too_wide():
                widths.pop(name, None)
        padded = (
            [(_name_in if name == "Name" else rjust)(cell, size) for cell in columns[name]]
            for name, size in widths.items()
        )
        return [_GAP.join(cells) for cells in zip(*padded, strict=True)]

    def summaries(self) -> list[tuple[str, str, str]]:
        """For each row: the place with the name, what it goes by, and the rest in sentences."""
        found = []
        for place, name, rating, *cells in self.rows:
            facts = zip(self.headings[3:], cells, strict=True)
            spelt = ((_(of), " ".join(cell) if of == "Form" else cell) for of, cell in facts)
            told = " ".join(f"{heading}: {cell}." for heading, cell in spelt if cell != NOTHING)
            found.append((f"{place}. {name}" if place else name, rating, told))
        return found

    def sentences(self) -> list[str]:
        """One for each row, to be read aloud."""
        return [
            f"{name}. {facts}"
            if rating == NOTHING
            else f"{name}. {_(self.headings[2])}: {rating}. {facts}"
            for name, rating, facts in self.summaries()
        ]


def _name_in(name: str, size: int) -> str:
    return ljust(name, size) if width(name) <= size else clip(name, 0, size - 1) + "…"


def table_of(ranked: Sequence[Standing], newcomers: Sequence[Player] = ()) -> StandingsTable:
    rows = [_row(standing) for standing in ranked]
    for name in player_names(newcomers):
        rows.append(("", name, NOTHING, "0", "0", NOTHING, NOTHING, NOTHING, NOTHING))
    return StandingsTable(
        headings=_HEADINGS,
        rows=tuple(rows),
        note=_("The rating goes by whom you beat, not by how often you play."),
    )


def table_of_duplicates(ranked: Sequence[DuplicateStanding]) -> StandingsTable:
    rows = (
        (str(e.place), *player_names([e.player]), percent(e.share), str(e.games), str(e.wins))
        for e in ranked
    )
    note = _("Everyone at once: these games go by the share of the points that were possible.")
    return StandingsTable(_DUPLICATE_HEADINGS, tuple(rows), note)


def _row(standing: Standing) -> tuple[str, ...]:
    letters = dict(zip(GameOutcome, _("W D L").split(), strict=True))
    return (
        str(standing.place),
        *player_names([standing.player]),
        str(standing.rating),
        str(standing.games),
        str(standing.wins),
        f"{standing.match_wins}/{standing.matches}" if standing.matches else NOTHING,
        whole(standing.mean_score),
        _skill(standing.skill),
        "".join(letters[outcome] for outcome in standing.form),
    )


def _skill(skill: Skill | None) -> str:
    if skill and skill.guide:
        return f"{skill.level} ({guide_names()[skill.guide]})"
    return whole(skill and skill.level)


def explain_ranking() -> list[str]:
    numbers = {
        "start": ranking.START,
        "easy": ranking.EASY_BOT,
        "step": ranking.PER_LEVEL,
        "lead": ranking.SURE_LEAD,
        "games": ranking.FORM_GAMES,
    }
    paragraphs = [
        _(
            "Everyone starts with a rating of {start}. It rises when you finish ahead of someone "
            "and falls when you finish behind, and a strong opponent is worth more. More games "
            "make it surer, not higher. Head starts are left out of it."
        ),
        _(
            "The easy bot is rated {easy}, and each level adds {step}. Beating anyone who is "
            "{lead} or more below you adds nothing."
        ),
        _(
            "Skill is the level of the bot that finds as many points as you have lately, with the "
            "guide that you used. Turns played with points shown do not count."
        ),
        _("Form is the last {games} games, the latest last: W won, D a shared win, L lost."),
        _("Matches are those won, of those finished."),
    ]
    return [paragraph.format(**numbers) for paragraph in paragraphs]
