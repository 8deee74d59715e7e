"""A finished game, turn by turn, with the best that each turn could have been."""

from cli.app.offers import Group
from cli.app.review.replay import Replay
from cli.page.blocks import laid_cards, latest_turns, move_rows, paragraphs, scores
from cli.page.snapshot import BoardPicture, Paragraph, Screen
from cli.page.stage import Stage


def draw_review(stage: Stage, replay: Replay) -> Screen:
    view = replay.view
    mark = "best" if view.shows_best else "fresh"
    cards = laid_cards(view.board, view.game, **{mark: view.marked})
    room = sorted(view.cells.difference(view.board))
    mover = view.game.turns[-1].seat if view.game.turns else None
    moves = move_rows(
        e for e in view.moves if e is view.moves[0] or e.points > view.moves[0].points
    )
    offers = [each for each in view.offers if each.is_prominent]
    tools = [stage.offer(each) for each in offers if each.group is Group.LOOK]
    shares = " ".join([*view.shares[:1], ", ".join(view.shares[1:])]).strip()
    tips_first = sorted(view.comments, key=lambda each: each.style != "tip")
    return Screen(
        banner=Paragraph(view.banner),
        tools=[*tools, stage.back(replay.finish)],
        players=scores(view.players, view.game, mover),
        colours=[each.colour for each in view.players],
        board=BoardPicture(
            "review", view.number, cards, chains=view.chains, missed=view.missed, room=room
        ),
        caption=[*moves, *paragraphs([*tips_first, shares], "dim")],
        is_for_reading=True,
        history=latest_turns(view.game, view.played_by),
        buttons=[stage.offer(each) for each in offers if each.group is not Group.LOOK],
    )
