"""What is offered, asked and said at a table, whichever front end draws it."""

import shlex
from unittest.mock import patch

import pytest

from cli import arguments
from cli.app.table.leaving import parting_words
from cli.app.table.narrator import Narrator
from cli.app.ways_in import Opening, Way, WaysIn
from cli.failure import Failure
from cli.words.problems import command_to_take
from iota_net import limits
from iota_net.opening import resume_game
from iota_net.session import BotOptions
from iota_net.status import Link
from tests.cli.app.seats import CODE, QUICK, at_tables, offered, play, texts, until


class OpenWays(WaysIn):
    """The interface that a computer's servers fill in, with Vera present by the page."""

    opened = {Way.WEB: Opening(8000, "/secret"), Way.SSH: Opening(2200, "SHA256:x")}  # noqa: RUF012

    def guests(self, way=None):
        return ["Vera"] if way in (None, Way.WEB) else []


@at_tables
async def test_only_the_host_runs_the_lobby(evening):
    anna = await evening.host()
    assert "start" not in offered(anna)
    boris = await evening.join(anna, "Boris")
    hosts = {"start", "add-bot", "head-start", "remove"}
    assert hosts <= offered(anna).keys() and not hosts & offered(boris).keys()
    with pytest.raises(Failure, match="Only someone who runs the table can"):
        boris.do("start")
    assert texts(anna.confirmation("quit").text) == "This closes the table."
    assert texts(boris.confirmation("quit").text) == "You can join again."
    assert len(anna.view.lobby.free_seats) == 2
    anna.do("remove", "boris")
    with pytest.raises(Failure, match="You have been removed"):
        await boris.following


@at_tables
async def test_no_view_holds_the_seed_or_another_hand(evening):
    anna, boris = await evening.table("Anna", "Boris")
    vera = await evening.join(anna, "Vera", watch=True)
    await play(anna, "pass Rt4")
    await until(lambda: vera.view.play.game.turns and boris.view.play.game.turns)
    for other in (boris, vera):
        shown = repr((other.view, other.turn.draft, other.do("moves")))
        assert not any(secret in shown for secret in ("Ox4", "Rt4", "Gc4", "seed"))
    assert "Ox4" in repr(anna.view)
    assert (vera.view.play.hand_note, "hint" in offered(vera)) == ("You are watching.", False)


@at_tables
async def test_a_shared_keyboard_hides_each_hand_until_it_is_asked_for(evening):
    seat = await evening.local("Anna", "Boris")
    for move in ("Ox4@1,0", "pass"):
        assert seat.view.play.game.hand == () and not {"hint", "unseen"} & offered(seat).keys()
        seat.do("show-hand")
        assert len(seat.view.play.game.hand) == 4 and "hint" in offered(seat)
        await play(seat, move)


@at_tables
async def test_the_table_calls_whoever_it_waits_for(evening):
    anna, boris, vera = await evening.table("Anna", "Boris", "Vera")
    assert anna.view.call and not boris.view.call
    assert not offered(anna)["take-back"].is_prominent
    await play(anna)
    assert offered(anna)["take-back"].is_prominent
    anna.do("take-back")
    await until(lambda: vera.view.call and "yes" in offered(boris))
    assert "yes" not in offered(anna)
    vera.do("yes")
    await until(lambda: anna.view.question.endswith("Waiting for an answer from: Boris."))
    boris.do("no")
    refusal = await until(lambda: [each for each in anna.news if each.is_urgent])
    assert [each.text for each in refusal] == ["Boris says no."]
    assert not any(each.is_urgent for each in vera.news)


@at_tables
async def test_covering_is_for_one_or_for_everyone_who_is_away(evening):
    anna, *others = await evening.table("Anna", "Boris", "Vera", "Gleb")
    assert "cover" not in offered(anna)
    for each in others:
        each.session.close()
    await until(lambda: anna.status.is_alone and anna.view)
    assert [*anna.choices("cover").values()] == ["", "Boris", "Vera", "Gleb"]
    assert "If it is you who are offline" in anna.advice("cover")
    anna.do("cover", "Vera")
    assert [each.state for each in anna.view.players[1:]] == ["away", "bot plays", "away"]
    anna.do("cover")
    assert {each.state for each in anna.view.players[1:]} == {"bot plays"}


@at_tables
async def test_the_way_to_cover_someone_who_walked_off_is_told_once(evening):
    evening.enter_context(patch.object(limits, "LONG_TURN", 0.2))
    anna, boris = await evening.table("Anna", "Boris")
    narrator, told = Narrator(boris, has_input=True, takes_pauses=lambda: False), []
    boris.on_change = lambda _news: told.extend(narrator.news())
    await until(lambda: "cover" in offered(boris))
    for answer in ("no", "yes"):
        boris.do("cover")
        await until(lambda: "It will in 15 seconds" in anna.view.question)
        anna.do(answer)
        await until(lambda: not (boris.status.asking or anna.view.question))
    await until(lambda: anna.view.banner.text == "A bot is playing for you")
    assert sum("To ask for a bot" in line for line in told) == 1
    anna.do("come-back")
    await until(lambda: not boris.status.seats[0].covered)


@at_tables
async def test_whoever_resigns_may_stay_and_is_placed_last(evening):
    anna, boris, vera = await evening.table("Anna", "Boris", "Vera")
    asked = anna.confirmation("resign")
    assert asked.is_final and "A bot plays your seat out" in texts(asked.text)
    assert "your seat will wait" in texts(anna.confirmation("quit").text)
    await play(anna, "Ox4@1,0")
    anna.do("resign")
    await play(boris)
    await until(lambda: len(anna.view.play.game.turns) == 2)
    assert anna.confirmation("quit") is None and "resign" not in offered(anna)
    assert parting_words(anna)[0] == "You have resigned."
    await play(vera)
    await until(lambda: boris.view.players[0].state == "resigned")
    assert "That ends the game" in texts(boris.confirmation("resign").text)
    await play(boris)
    await play(vera)
    await until(lambda: boris.turn.can_play)
    boris.do("resign")
    result = await until(lambda: anna.view.result)
    assert [(each.player.name, each.best_points) for each in result.placings[:2]] == [
        ("Vera", 0),
        ("Anna", 0),
    ]


@at_tables
async def test_the_result_says_for_whom_a_rematch_waits_and_drops_the_games_news(evening):
    anna, boris = await evening.table("Anna", "Boris")
    anna.do("chat", "good luck")
    for _ in range(2):
        anna.do("hint")
        await until(lambda: not anna.tasks and "takes a hint" in texts(boris.view.talk))
    assert texts(anna.view.talk).count("takes a hint") == 1
    for seat in (anna, boris) * 3:
        await play(seat)
    await until(lambda: anna.view.result and boris.view.result)
    assert texts(boris.view.talk) == "Anna: good luck"
    boris.do("rematch")
    assert "rematch" not in offered(boris)
    assert boris.view.result.waiting == "Waiting for an answer from: Anna."
    assert parting_words(boris)[0].startswith("To replay the game")


@at_tables
async def test_whoever_has_the_end_lingers_for_someone_who_lacks_it(evening):
    anna, boris, vera = await evening.table("Anna", "Boris", "Vera")
    for seat in (anna, boris, vera) * 2 + (anna,):
        await play(seat)
    await until(lambda: boris.turn.can_play)
    assert not vera.why_linger
    await play(boris)
    await until(lambda: len(boris.view.play.game.turns) == 8)
    boris.session.close()
    await play(vera)
    await until(
        lambda: anna.view.result and vera.view.result and anna.status.lacking_end == ("Boris",)
    )
    assert anna.why_linger and vera.why_linger
    assert "may not have reached Boris" in parting_words(anna)[1]


@at_tables
async def test_a_head_start_is_announced_once(evening):
    anna = await evening.host(bots=("easy",))
    anna.do("head-start", "Anna 50")
    await until(lambda: anna.news)
    anna.do("start")
    await play(anna)
    await until(lambda: len(anna.view.play.game.turns) == 2)
    assert texts(anna.view.talk).count("Head start for Anna: 50") == 1


@at_tables
async def test_a_page_gets_the_link_but_neither_the_code_nor_any_right_by_hosting(evening):
    anna = await evening.host(ways_in=OpenWays())
    vera = await evening.join(anna, "Vera", came_by=Way.WEB)
    boris = await evening.join(anna, "Boris", came_by=Way.SSH)
    assert [way.id for way in boris.view.ways] == ["web", "ssh", "iota"]
    assert [way.line for way in vera.view.ways] == ["http://127.0.0.1:8000/secret"]
    assert CODE[:3] + "-" + CODE[3:6] not in repr((vera.view, vera.do("table")))
    assert not {"web-off", "ssh-off"} & (offered(vera).keys() | offered(boris).keys())
    assert "cut off: Vera" in texts(anna.confirmation("quit").text)
    assert "cut off" not in texts(boris.confirmation("quit").text)
    assert anna.confirmation("web-off") and not anna.confirmation("ssh-off")
    anna.do("start")
    await evening.join(anna, "Gleb", watch=True)
    await until(lambda: vera.view.play and boris.view.play)
    anna.session.close()
    await until(lambda: vera.session.status.link is Link.HOSTING and vera.status.spectators)
    await until(lambda: vera.status.rights.in_charge == ("Boris",))  # hers, until he is back
    assert "remove" not in offered(vera)
    with pytest.raises(Failure, match="Only someone who runs the table can"):
        vera.do("remove", "Gleb")


@at_tables
async def test_an_owner_who_is_removed_stays_for_their_guests_and_watches(evening):
    anna = await evening.host(bots=("easy",))
    vera = await evening.join(anna, "Vera")
    boris = await evening.join(anna, "Boris")

    class ServingVera(OpenWays):
        status_of_a_guest = property(lambda self: vera.session.status)

    boris.ways_in = ServingVera()
    anna.do("remove", "Boris")
    anna.do("start")
    await play(anna, "Ox4@1,0")
    game = await until(
        lambda: boris.view.play and boris.view.play.game.turns and boris.view.play.game
    )
    assert (game.hand, boris.following.done()) == ((), False)
    boris.ways_in = WaysIn()
    with pytest.raises(Failure, match="You have been removed"):
        await boris.following


@at_tables
async def test_what_the_terms_forbid_is_not_offered(evening):
    anna = await evening.host(bots=("easy", "easy", "easy"), hints=False)
    assert "add-bot" not in offered(anna)
    anna.do("start")
    assert anna.turn.can_play and "hint" not in offered(anna)


@at_tables
async def test_nobody_lays_cards_for_a_seat_on_autoplay(evening):
    seat = await evening.local("Anna", bots=("easy",), playing=BotOptions("easy", pace=600))
    assert seat.status.can_move and not (seat.turn.can_play or seat.view.call)


@at_tables
async def test_a_hint_that_comes_after_the_turn_is_not_laid_out(evening):
    seat = await evening.local("Anna", "Boris")
    seat.do("hint")
    await play(seat)
    await until(lambda: not seat.tasks)
    assert (seat.turn.draft.steps, seat.turn.remark, seat.crash.done()) == ((), None, False)
    assert [author.aided for author in seat.status.authors] == [True]


@at_tables
async def test_only_the_bots_that_auto_chose_are_chosen_afresh_even_after_a_resume(evening):
    before = await evening.local("Anna", bots=("auto", "7"))
    before.session.close()
    session = await resume_game(before.profile.home, QUICK)
    seat = await evening.sit(session, before.profile)
    await until(lambda: seat.turn.can_play)
    seat.do("resign")
    await until(lambda: seat.view.result)
    seat.do("rematch")
    await until(lambda: not seat.view.result)
    assert [(each.bot, each.auto) for each in seat.status.seats if each.bot] == [
        ("2", True),
        ("7", False),
    ]


@at_tables
async def test_a_covering_bots_turn_is_not_the_persons(evening):
    anna, boris = await evening.table("Anna", "Boris")
    boris.session.close()
    await play(anna)
    await until(lambda: "cover" in offered(anna))
    anna.do("cover")
    await until(lambda: anna.view.play.played_by == ("Anna", "A bot for Boris"))


@pytest.mark.parametrize("name", ["Anna", "Anna 2", "$HOME", 'say "hi"', "-x", "it's"])
def test_the_advised_line_to_take_a_seat_names_it_whatever_it_is_called(name):
    line = command_to_take("iota", CODE, name)
    assert arguments.parse(shlex.split(line)[1:]).take == name
    assert '"$' not in line
