"""A duplicate game as every front end is given it."""

from cli.app.table.onlooker import Onlooker
from engine.search import best_turns
from tests.cli.app.seats import at_tables, offered, texts, until


def turns_of(seat):
    return best_turns(seat.game.position, 5000)


def give(seat, turn):
    seat.turn.lay_out(turn.steps)
    seat.turn.end()


@at_tables
async def test_a_round_from_the_call_to_the_ranking(evening):
    anna, boris = await evening.table("Anna", "Boris", duplicate=True)
    room = Onlooker(anna.session, anna.profile)
    await until(lambda: boris.view.call)
    best, *_, poor = turns_of(anna)
    assert not {"hint", "take-back", "resign", "cover", "ready"} & {*offered(anna)}

    give(anna, poor)
    await until(lambda: boris.view.players[0].rank.is_done)
    assert (anna.view.call, anna.view.banner.text) == ("", "Waiting for Boris")
    assert "Your answer is in" in anna.view.play.latest[0].text and not anna.turn.can_end
    assert room.view.play.game.hand == anna.game.hand and not room.view.play.latest

    give(boris, best)
    await until(lambda: anna.view.play.closed_round)
    closed = anna.view.play.closed_round
    assert [each.points for each in closed.moves] == [best.score.points, poor.score.points]
    assert closed.comments[0].text == "The best turn was found by: Boris."
    assert [each.rank.place for each in anna.view.players] == [2, 1]
    assert len(room.view.play.closed_round.moves) == 1 and not room.view.play.game.hand
    assert not anna.turn.draft.steps

    for seat in (anna, boris):
        await until(lambda seat=seat: "ready" in offered(seat))
        seat.do("ready")
    await until(lambda: anna.view.call)
    assert anna.view.stage == "Round 2" and len(anna.turn.slots) == 4


@at_tables
async def test_laid_cards_stay_while_others_answer_and_count_when_the_round_is_closed(evening):
    anna, boris = await evening.table("Anna", "Boris", duplicate=True)
    await until(lambda: boris.view.call)
    best = turns_of(boris)[0]
    boris.turn.lay_out(best.steps)
    assert "close-round" not in offered(anna)
    give(anna, turns_of(anna)[-1])
    await until(lambda: boris.view.players[0].rank.is_done)
    boris.do("chat", "a moment")  # which reaches the host after the cards do
    await until(lambda: "a moment" in texts(anna.view.talk))
    anna.do("close-round")
    await until(lambda: boris.view.play.closed_round)
    assert boris.game.scores[1] == best.score.points


@at_tables
async def test_people_at_one_keyboard_answer_in_turn_behind_the_curtain(evening):
    seat = await evening.local("Anna", "Boris", duplicate=True)
    given = []
    for name, choice in (("Anna", 0), ("Boris", -1)):
        assert name in seat.view.play.call_to_keyboard
        assert not (seat.view.play.game.hand or seat.view.play.latest or seat.turn.draft.steps)
        seat.do("show-hand")
        given.append(turns_of(seat)[choice])
        give(seat, given[-1])
    assert seat.game.scores == tuple(each.score.points for each in given)


@at_tables
async def test_a_fifth_who_knocks_has_a_seat_once_the_offer_is_taken(evening):
    anna = await evening.host(seats=4, waits_for_start=True, match=True)
    others = [await evening.join(anna, name) for name in ("Boris", "Vera", "Gleb")]
    assert "duplicate" not in offered(anna)
    fifth = await evening.join(anna, "Dasha", next_game=True)
    await until(lambda: "duplicate" in offered(anna))
    assert "everyone plays at once" in anna.view.question and "duplicate" not in offered(others[0])
    anna.do("duplicate")
    await until(lambda: fifth.status.own_seat)
    assert not anna.view.question and anna.view.lobby.free_seats == ("11 free seats",)
    assert "within 23 minutes" in " ".join(fifth.view.lobby.terms)
    assert "single" not in anna.choices("change").values()
