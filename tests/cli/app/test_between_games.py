"""Who is waited for, who waits for a seat, and what a latecomer is offered."""

import asyncio

from cli.app.join.flow import get_a_seat
from cli.app.join.latecomer import LatecomerForm
from cli.app.join.request import JoinRequest
from cli.guests.parting import VisitEnding, parting_for
from cli.parsing.join_line import Target
from tests.cli.app.front_end import Recorder
from tests.cli.app.seats import CODE, at_tables, offered, play, texts, until
from tests.cli.app.test_matches import finish


async def come_late(evening, host):
    front_end = Recorder(evening.profile("Vera"))
    request = JoinRequest(Target(CODE, "127.0.0.1", host.session.invitation.port))
    joining = asyncio.create_task(get_a_seat(front_end, request))
    evening.callback(joining.cancel)
    await until(lambda: isinstance(front_end.current, LatecomerForm))
    return front_end.current, joining


def labels(form):
    return [row.label for row in form.rows()]


@at_tables
async def test_the_one_who_is_waited_for_is_called_and_a_match_has_its_own_words(evening):
    anna, boris = await evening.table("Anna", "Boris", match=True)
    await finish(anna, boris, "Ox4@1,0")
    assert (boris.view.banner.text, boris.view.call) == ("Game over", "")
    anna.do("next-game")
    await until(lambda: boris.view.call and "Anna is ready for the next" in texts(boris.view.talk))
    assert (boris.view.banner.text, anna.view.call) == ("The others are waiting for you", "")
    boris.do("next-game")
    await until(lambda: not (anna.view.result or boris.view.result))
    await finish(boris, anna)
    goodbye = parting_for(VisitEnding.LEFT, boris.status, "Anna").words
    assert goodbye == ["Game 2 of 2. Totals: Anna (8), Boris (0)."]


@at_tables
async def test_a_latecomer_sees_a_seat_come_free_in_the_lobby(evening):
    anna = await evening.host(bots=("easy",), seats=2, waits_for_start=True)
    form, joining = await come_late(evening, anna)
    assert texts(form.text()) == "That table is full."
    anna.do("remove", "easy")
    await until(lambda: labels(form)[0] == "Sit down")
    form.rows()[0].press()
    evening.callback((await joining).close)
    await until(lambda: anna.names == ["Anna", "Vera"])


@at_tables
async def test_a_latecomer_is_offered_only_seats_that_are_free_and_is_told_the_wait(evening):
    anna, boris = await evening.table("Anna", "Boris", match=True)
    boris.session.close()
    form, _joining = await come_late(evening, anna)
    await until(lambda: labels(form)[0] == "Take the seat of Boris")
    await evening.join(anna, "Boris")
    await until(lambda: labels(form) == ["Watch, and play after this match", "Only watch"])
    assert form.rows()[0].about == "Seats change after this match, in about 44 turns."


@at_tables
async def test_everyone_sees_the_queue_and_a_player_can_offer_their_seat(evening):
    seats = await evening.table("Anna", "Boris", "Gleb", "Dima")
    vera = await evening.join(seats[0], "Vera", next_game=True)
    await until(lambda: "Giving way to them: Anna." in vera.view.play.hand_note)
    for seat in seats * 3:
        await play(seat)
    assert {"leave-queue", "withdraw"} & {*offered(vera)} == {"leave-queue"}
    gleb = seats[2]
    await until(lambda: "offer-seat" in offered(gleb))
    gleb.do("offer-seat")
    told = "Waiting for a seat: Vera. Giving way to them: Gleb."
    await until(
        lambda: all(e.view.result and told in e.view.result.waiting for e in (*seats, vera))
    )
    for seat in (*seats[:2], seats[3]):
        seat.do("rematch")
    await until(lambda: gleb.names == ["Boris", "Dima", "Anna", "Vera"] and gleb.status.waiting)
    await until(lambda: "you have given way" in texts(gleb.view.talk))
    assert not gleb.following.done()
