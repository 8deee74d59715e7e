"""Adds up a match apart from the table, from the games that any machine was seen to finish."""

from collections import defaultdict


class MatchCheck:
    def __init__(self):
        self._carried = defaultdict(set)
        """By game: the players and totals that it may begin with. A fork makes more than one."""

    def see(self, log):
        if (match := log.match) is None:
            return
        game, scores = log.charter.game, log.game.scores
        carried = tuple(total - score for total, score in zip(match.totals, scores, strict=True))
        if match.game == 1:
            assert not any(carried), "a match began with points"
        else:
            start = (match.game, _keys(log.charter.players), carried)
            assert start in self._carried[game], "these totals follow from no finished game"
        if log.game.is_over:
            moved_on = (_first_to_last(each) for each in (_keys(log.players), match.totals))
            self._carried[game + 1].add((match.game + 1, *moved_on))


def _keys(players):
    return tuple(each.key or each.name for each in players)


def _first_to_last(seats):
    return (*seats[1:], seats[0])
