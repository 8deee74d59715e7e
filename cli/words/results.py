"""Who has won a game or a match."""

from collections.abc import Sequence

from cli.i18n import N_, _
from cli.words.players import player_names
from iota_net.protocol.charter import Player
from iota_net.protocol.result import Result


def tell_winners(result: Result) -> str:
    return _verdict(result, N_("{name} wins!"), N_("{names} share the win!"))


def tell_match_winners(result: Result) -> str:
    return _verdict(result, N_("{name} wins the match!"), N_("{names} share the match!"))


def tell_games_won(players: Sequence[Player], seats: int, latest: Result) -> list[str]:
    """Nothing if the `latest` game has all the wins.

    `players` are as in `Log.games_won`. Whoever has lost their seat is named only for a win.
    """
    if sum(each.wins for each in players) <= len(latest.winners):
        return []
    shown = [each for place, each in enumerate(players) if place < seats or each.wins]
    wins = ", ".join(f"{n} ({p.wins})" for n, p in zip(player_names(shown), shown, strict=True))
    return [_("Games won: {wins}.").format(wins=wins)]


def _verdict(result: Result, of_one: str, of_several: str) -> str:
    names = player_names(result.players)
    winners = ", ".join(names[seat] for seat in result.winners)
    sentences = [
        _(of_several if len(result.winners) > 1 else of_one).format(name=winners, names=winners)
    ]
    for seat in result.winners:
        if others := ", ".join(player_names(result.placings[seat].others)):
            sentence = _("{name} shared the seat with {others}.")
            sentences.append(sentence.format(name=names[seat], others=others))
    return " ".join(sentences)
