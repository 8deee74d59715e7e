"""The forms and the lobby: what is remembered, the QR code, matches, and the same table again."""

import re

import pytest

from tests.programs import run_json

LINK = re.compile(r"http://\S+")


@pytest.fixture
def menu(terminal, home):
    home.mkdir()
    (home / "settings.toml").write_text('name = "Anna"\n', encoding="utf-8")

    def choose(*rows, **options):
        screen = terminal(**options)
        for row in rows:
            screen.click(row)
        return screen

    return choose


def leave(screen):
    screen.press("ctrl-c")
    screen.finish()


def dark_modules(screen):
    """What a camera sees of the lobby's left side on a dark terminal, as rows of pixels."""

    def is_dark(char, part):
        is_ink = (char.data == "▄" and part == "lower") != char.reverse
        colour = char.fg if is_ink else char.bg
        return not is_ink if colour == "default" else colour in ("black", "000000")

    cells = screen.screen.buffer
    columns = range(screen.find("http://")[0] - 1)
    rows = ((y, part) for y in range(1, screen.screen.lines - 1) for part in ("upper", "lower"))
    return [[is_dark(cells[y][x], part) for x in columns] for y, part in rows]


@pytest.mark.parametrize(
    ("size", "scale", "words", "variables"),
    [
        ((80, 24), 1, [], {}),
        ((80, 24), 1, [], {"TERM": "xterm"}),
        ((80, 24), 1, [], {"NO_COLOR": "1"}),
        ((120, 42), 2, ["--ascii"], {}),
    ],
    ids=["256 colours", "16 colours", "none", "ascii"],
)
def test_the_lobby_leads_with_the_whole_qr_code(terminal, size, scale, words, variables):
    import segno

    screen = terminal("host", "--port", 0, "--web-port", 0, *words, size=size, **variables)
    screen.expect("Scan with", "http://", "quit")
    code = segno.make_qr(LINK.search(screen.text)[0], error="L")
    wanted = ["".join(map(str, row)) for row in code.matrix_iter(scale=scale, border=4)]
    seen = ["".join(str(int(dark)) for dark in row) for row in dark_modules(screen)]
    top = next(y for y, row in enumerate(seen) if wanted[0] in row)
    left = seen[top].index(wanted[0])
    assert [row[left : left + len(wanted)] for row in seen[top : top + len(wanted)]] == wanted
    assert "iota join" not in screen.text


def test_a_watching_host_shows_the_board_and_the_code_again(menu):
    screen = menu("Host a table", "You will", "Open the table")
    screen.expect("Watching: Anna", "http://")
    link = LINK.search(screen.text)[0]
    screen.press(*["b", "down", "enter"] * 2)
    screen.click("Enter start")
    screen.expect("You are watching", "Pile")
    screen.click("s QR code")
    screen.expect(link, "▄", "iota join")
    screen.click("page off")
    screen.expect_gone(link)


def test_the_same_table_has_its_code_link_and_choices_and_a_new_one_has_not(menu):
    def open_table(*rows):
        screen = menu(*rows)
        screen.expect("Table code", "http://", "A short game")
        return screen, (
            re.search(r"\d{3}-\d{3}-\d{3}", screen.text)[0],
            LINK.search(screen.text)[0],
        )

    screen, secrets = open_table(
        "Host a table", "The game…", "Short game", "Done", "Open the table"
    )
    screen.press("b", "down", "enter", "a", "enter", "50", "enter")
    screen.expect("Easy bot", "head start 50")
    leave(screen)
    screen, again = open_table("The same table again")
    screen.expect("Easy bot", "head start 50")
    assert again == secrets
    leave(screen)
    _screen, (code, link) = open_table("Host a table", "Open the table")
    assert code != secrets[0]
    assert link.rpartition("/")[2] != secrets[1].rpartition("/")[2]


def test_a_form_offers_a_match_for_three_and_remembers_what_was_chosen(menu, home):
    screen = menu("Play against bots")
    screen.expect("About 11 turns each.")
    screen.click("Bots")
    screen.click("More choices")
    screen.expect("a match", "About 8 turns each, in each of 3 games.")
    screen.click("Head start")
    screen.expect("As a scale", "‹ 25 ›")
    screen.click("We play")
    screen.expect("a single game")
    leave(screen)
    menu("Play against bots", "More choices").expect("a single game", "About 8 turns each.", "25")
    assert (home / "settings.toml").read_text(encoding="utf-8") == 'name = "Anna"\n'


@pytest.mark.parametrize("damaged", ['{"bots": {"players": 9}, "code": "1"}', '{"bo'])
def test_damaged_files_are_named_and_kept(menu, home, damaged):
    for name in ("forms.json", "last-table.json"):
        (home / name).write_text(damaged, encoding="utf-8")
    screen = menu("The same table again")
    screen.expect("cannot be read")
    screen.click("Play against bots")
    screen.click("Bots")
    screen.click("More choices")
    screen.expect("a match", "will not be remembered")
    assert (home / "forms.json").read_text(encoding="utf-8") == damaged


def test_a_match_shows_its_game_its_totals_and_its_winner(terminal):
    screen = terminal("play", "--match", "--short", "--seed", "a", "--pace", 0, "--name", "Anna")
    screen.expect("Game 1 of 2", "match")
    screen.play_by_hints()
    screen.expect("Totals after game 1 of 2", "n next game")
    screen.press("ctrl-c")
    screen.finish()
    screen = terminal("resume", "--autoplay", "hard", "--pace", 0)
    screen.expect("Match over", "wins the match!", "The match's totals")
    for total in run_json("replay")["match"]["totals"]:
        assert f"■ {total}" in screen.text


def test_the_menu_says_whether_the_puzzle_is_done(menu):
    screen = menu()
    screen.expect("Today's puzzle is waiting.")
    screen.click("Puzzles")
    screen.expect("calendar")
    screen.press(*"hhhhhh", "enter", "q")
    screen.expect("You have seen today's answer.")


def test_the_result_for_four_has_a_chart_and_leads_to_changes_and_the_standings(terminal):
    words = ("--seed", "picture", "--name", "Anna", "--bots", "9,easy,6", "--pace", 0)
    screen = terminal("play", *words, "--autoplay", "medium")
    screen.expect("wins!", "The best moment", "best move", "The scores, turn by turn")
    assert sum(line[5] == "│" for line in screen.lines) >= 10
    assert not re.search(r"\+\d", screen.text)
    screen.click("= change the game")
    screen.expect("Change it to")
    screen.click("match", slice(10, None))
    screen.expect("The next game: Yotta rules, a full game, a match.")
    screen.press("k")
    screen.click("standings")
    screen.expect("Rating", "Esc back")
    screen.press("escape", "a", "enter")
    screen.expect("Points:", "like this one")


def test_two_players_in_the_form_are_two_seats_until_that_is_changed(menu, piped, tmp_path):
    screen = menu("Host a table", "Players", "Open the table")
    screen.expect("Table code", "free seat")
    assert (screen.text.count("free seat"), "Table code" in screen.lines[0]) == (1, False)
    code = re.search(r"\d{3}-\d{3}-\d{3}", screen.text)[0]
    piped("join", code, "--name", "Boris", home=tmp_path / "B")
    screen.expect("Boris", "Start when everyone is here.")
    piped("join", code, "--name", "Vera", "--next", home=tmp_path / "V")
    screen.expect("Watching: Vera")
    screen.press("=")
    screen.click("3 seats")
    screen.expect("• Vera", "Start when everyone is here.")


def test_the_named_bots_come_first_and_the_numbered_levels_a_step_away(menu):
    screen = menu("Play against bots", "Opponent")
    screen.expect("auto: an even game", "Easy:", "Medium:", "Hard:", "Expert:")
    assert "a beginner" not in screen.text
    screen.click("By level")
    screen.click("7. a steady player")
    screen.expect("‹ Level 7 bot ›")


def test_keys_that_are_typed_ahead_are_not_lost_between_two_scenes(menu):
    screen = menu()
    screen.press("\r\rm")
    screen.expect("─ Moves ─")
