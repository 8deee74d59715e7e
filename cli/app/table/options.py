"""The options for a new game, however they were chosen."""

from collections.abc import Mapping, Sequence

from cli.app.profile import Profile
from cli.people.auto_level import AUTO, auto_level
from iota_net.protocol.charter import LOCAL_KEY, Player, Terms
from iota_net.protocol.guides import GuideLimit
from iota_net.table.new_game import Lobby, TableOptions


def table_options(
    profile: Profile,
    name: str,
    terms: Terms,
    bots: Sequence[str],
    head_starts: Mapping[str, int] = {},
    seed: str | None = None,
    guide_limit: GuideLimit | None = None,
) -> TableOptions:
    """Any `auto` among the bots is to suit the person of that name."""
    limit = guide_limit or GuideLimit()
    guide = profile.guide.at_most(limit.most_for(name))
    level = auto_level(profile.records, name, terms.rules, guide) if AUTO in bots else ""
    return TableOptions(terms, tuple(bots), seed, dict(head_starts), level, limit)


def players_under(options: TableOptions, people: Sequence[str]) -> list[Player]:
    """These people, and the bots as the table will name them."""
    return Lobby(options, [Player(name, LOCAL_KEY) for name in people]).players
