"""A match, changes between games, and who played each turn, as a seat shows them."""

import pytest

from cli.app.table.leaving import parting_words
from cli.failure import Failure
from tests.cli.app.seats import at_tables, offered, play, texts, until
from tests.programs import run, run_json


async def finish(first, second, move="pass"):
    """After the first move, everyone passes until the game has stalled."""
    await play(first, move)
    for seat in [second, first] * 3 if move != "pass" else [second, first, second, first, second]:
        await play(seat)
    await until(lambda: first.view.result and second.view.result)


@at_tables
async def test_a_match_shows_its_stage_and_totals_and_ends_with_its_own_winner(evening):
    anna, boris = await evening.table("Anna", "Boris", match=True)
    assert boris.view.stage == "Game 1 of 2"
    assert "whole match" in texts(anna.confirmation("resign").text)
    await finish(anna, boris, "Ox4@1,0")
    assert [(p.rank, p.player.name, p.score) for p in boris.view.result.standings] == [
        (1, "Anna", 8),
        (2, "Boris", 0),
    ]
    assert "next-game" in offered(anna) and not {"rematch", "add-bot"} & offered(anna).keys()
    assert anna.confirmation("quit") and parting_words(anna)[0].startswith("The match is saved")
    for seat in (anna, boris):
        seat.do("next-game")
    await until(lambda: boris.view.stage == anna.view.stage == "Game 2 of 2")
    assert [(each.name, each.total) for each in boris.view.players] == [("Boris", 0), ("Anna", 8)]
    await finish(boris, anna)
    result = boris.view.result
    assert (result.is_match_over, result.verdict[0].text) == (True, "Anna wins the match!")
    assert [each.rank for each in result.placings] == [1, 1]
    assert "rematch" in offered(anna)


@at_tables
async def test_everyone_sees_a_change_before_they_agree(evening):
    anna, boris = await evening.table("Anna", "Boris")
    with pytest.raises(Failure, match="already started"):
        anna.do("change", "short")
    await finish(anna, boris)
    boris.do("rematch")
    await until(lambda: anna.status.seats[1].wants_rematch)
    assert [*anna.choices("change").values()] == ["match", "duplicate", "short", "classic"]
    for words in ("Короткая", "Classic rules"):
        anna.do("change", words)
    anna.do("head-start", "Boris 30")
    told = "The next game: Classic rules, a short game, a single game, head start 30 for Boris."
    await until(lambda: boris.view.result.waiting == told)
    for seat in (anna, boris):
        seat.do("rematch")
    game = await until(lambda: not boris.view.result and boris.view.play.game)
    assert (game.rules, game.short, game.scores) == ("classic", True, (30, 0))


@at_tables
async def test_a_turn_belongs_to_whoever_played_it(evening):
    anna, boris = await evening.table("Anna", "Boris")
    await play(anna)
    await until(lambda: boris.turn.can_play)
    boris.do("best-move")
    await until(lambda: boris.turn.draft.laid)
    boris.turn.end()
    await until(lambda: anna.turn.can_play and len(anna.game.turns) == 2)
    boris.session.close()
    await until(lambda: "cover" in offered(anna))
    vera = await evening.join(anna, "Vera", take="Boris")
    await until(lambda: "yes" in offered(anna))
    anna.do("yes")
    await until(lambda: vera.view.play.game.seat == 1)
    await finish(anna, vera)
    moves = [line.text for line in vera.do("moves").text]
    assert moves[1].startswith("2. Boris lays")
    assert moves[2:5] == ["Vera takes the seat of Boris.", "3. Anna passes.", "4. Vera passes."]
    assert (vera.view.result.placings[0].player.name, vera.view.result.placings[0].best_points) == (
        "Vera",
        0,
    )


def test_autoplay_plays_a_whole_match_with_a_host_who_only_watches(piped, tmp_path):
    bot = ("--autoplay", "easy", "--pace", 0)
    words = ("--port", 0, "--watch", "--match", "--short", "--seats", 3, "--bots", "easy,2")
    host = piped("host", *words, "--pace", 0, home=tmp_path / "host")
    guest = piped("join", *host.join_words(), "--name", "Boris", *bot)
    assert (guest.finish(), host.finish()) == (0, 0)
    for told in (guest.output, host.output):
        assert "Game 3 of 3. Totals: " in told and " the match!" in told
    assert [game["finished"] for game in run_json("games")] == [True] * 3


def test_in_plain_mode_a_match_goes_on_by_rematch_and_can_be_resumed_between_games():
    game = "pass\n" * 6
    told = run("play", "--match", "--players", "Anna,Boris", "--seed", "a", input=game).stdout
    assert "Type rematch for the next game." in told
    told = run("resume", told.split()[-1], input=f"rematch\nscores\n{game}").stdout
    assert "Game 2 of 2. Totals: Boris (0), Anna (0)." in told
    assert "Boris, Anna share the match!" in told


def test_a_table_shows_the_standings_of_its_people_and_advises_on_a_head_start(piped):
    run("play", "--players", "Anna,Boris", "--seed", "a", input="Ox4@1,0\n" + "pass\n" * 6)
    host = piped("host", "--port", 0, "--name", "Anna", "--bots", "5")
    host.send("standings\nahead Anna")
    assert "Games: 1. Wins: 1." in host.expect("1. Anna. Rating")
    assert "like this: ahead Anna 100" in host.expect("As a scale")
    assert "Boris" not in host.output


def test_a_change_between_games_outlives_a_quit():
    begun = ("play", "--match", "--players", "Anna,Boris", "--seed", "a")
    run(*begun, input="pass\n" * 6 + "change classic\nahead Anna 70")
    run("resume", input="rematch\nhand")
    record = run_json("replay")
    assert (record["rules"], record["scores"], record["match"]["game"]) == ("classic", [0, 70], 2)


@at_tables
async def test_giving_a_match_up_is_offered_last_and_says_what_it_costs(evening):
    anna, boris = await evening.table("Anna", "Boris", match=True)
    await finish(anna, boris)
    assert [*anna.choices("change").items()][-1] == ("Give the match up", "single")
    anna.do("change", "single")
    await until(lambda: boris.view.result.waiting.endswith("The match ends there, with no winner."))
