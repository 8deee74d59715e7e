"""What people type, paste and save is kept whole, or refused with the reason."""

import json

import pytest

from cli.parsing.join_line import Target, read_target
from cli.parsing.moves import read_move
from cli.settings import Settings, SettingsFile
from iota_net.storage.home import Home
from iota_net.text import free_name
from tests.programs import run, run_json

GAME = ("play", "--seed", "a", "--pace", 0)
HOST = ("host", "--port", 0, "--name", "Anna")
FAMILY = "👨\u200d👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
HARD_NAMES = ["सुनील", FAMILY, "علی\u200cرضا", "❤️ Ann", SCOTLAND]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    ("key", "passes"), [*((k, False) for k in "нНтn"), *((k, True) for k in "дy")]
)
def test_a_letter_that_means_no_never_means_yes(terminal, language, key, passes):
    screen = terminal(*GAME, "--players", "A,B", "--lang", language)
    screen.expect("Enter")
    screen.press("enter", "з", key, "ь")
    screen.expect(
        "1. A " if passes else {"en": "No moves yet", "ru": "Ходов ещё не было"}[language]
    )


@pytest.mark.parametrize(
    ("pasted", "host"),
    [
        ("iota join 482-913-057", None),
        ("  iota join 482-913-057 10.0.0.2\r\n", "10.0.0.2"),
        (
            "anna@pc:~$ /home/anna/my.games/.venv/bin/iota join 482-913-057 10.0.0.2 --watch",
            "10.0.0.2",
        ),
        ("PS C:\\> & 'C:\\Users\\Anna B\\iota.exe' join 482-913-057 annas-pc", "annas-pc"),
        ("python3 -m cli join 482 913 057", None),
        ("`iota join 482-913-057`", None),
        (
            "To join, the others type:\n  iota join 482-913-057 10.0.0.2\nOn any computer they can",
            "10.0.0.2",
        ),
        ("Table code: 482-913-057", None),
        ("Код стола: 482-913-057", None),
        ("код 482913057, адрес 10.0.0.2", "10.0.0.2"),
        ("[18:02] Anna: come and play, 482 913 057!", None),
        ("they can also start Iota, choose Join, and type 482-913-057.", None),
    ],
)
def test_a_join_line_is_read_with_whatever_stood_around_it(pasted, host):
    assert read_target([pasted]) == Target("482913057", host)


@pytest.mark.parametrize(
    "pasted", ["To play it, type: Bs3@2,-1", "1. Bs3@2,-1", '"Bs3@2,-1"', "blue square 3 at 2,-1."]
)
def test_a_move_is_read_as_it_was_printed(pasted):
    assert str(read_move(pasted)) == "Bs3@2,-1"


def test_a_paste_opens_the_field_and_is_shown_on_one_line(terminal, piped, tmp_path):
    line = piped(*HOST, home=tmp_path / "A").expect(" join ")
    screen = terminal("join", "--name", "Boris")
    screen.expect("Only watch")
    screen.paste(f"{line}\r\n")
    screen.expect(f"Code or address: {line}")
    screen.press("enter")
    screen.expect("Anna (host)")
    screen.paste("two\nlines")
    screen.expect("Say: two lines")


@pytest.mark.parametrize("name", HARD_NAMES)
def test_a_name_is_whole_on_the_screen_in_the_save_and_at_the_other_end(
    terminal, piped, tmp_path, name
):
    host = piped(*HOST, "--seats", 2, home=tmp_path / "A")
    screen = terminal("join", *host.join_words(), "--name", name)
    host.expect("The players")
    screen.until(lambda: name.split()[0].encode() in screen.raw and b"Pile" in screen.raw)
    screen.press("c", name, "enter")
    host.expect(f"{name}: {name}")
    assert name in run_json("replay")["players"]


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("\u3164", "one letter"),
        ("\u2800\u200d", "one letter"),
        ("x" * 21, "at most 20"),
        ("a" + "\u0301" * 9999, "longer"),
    ],
    ids=range(4),
)
def test_a_name_is_refused_rather_than_changed(name, why):
    done = run("play", "--name", name)
    assert (done.returncode, why in done.stderr) == (2, True)


def test_names_that_look_alike_are_told_apart():
    assert [free_name(name, ["Anna"]) for name in ("Аnna", "Anna\u3164", "Анна")] == [
        "Аnna 2",
        "Anna\u3164 2",
        "Анна",
    ]
    assert (
        "in order: Easy bot, Easy bot 2."
        in run(*GAME, "--name", "Easy bot", "--bots", "easy").stdout
    )


def test_a_bot_comes_and_goes_by_its_shown_name(piped):
    host = piped(*HOST, "--lang", "ru")
    host.send("бот easy\nубрать easy\nвыход")
    assert (host.finish(), host.output.count("Бот-новичок ")) == (0, 2)


def test_long_chat_is_refused_and_stays_in_its_field(terminal):
    screen = terminal(*HOST)
    screen.expect("Anna")
    screen.paste("x" * 298 + "END")
    screen.press("enter")
    screen.expect("at most 300 characters, and that has 301", "xEND")


def test_a_flood_on_one_line_is_refused_and_the_next_line_is_read():
    lines = [
        "say a" + "\u0301\u0323" * 200_000,
        "red circle 1 at 0,1 " * 50_000,
        "say " + "x" * 301,
        "hand",
    ]
    told = run(*GAME, input="\n".join(lines)).stdout
    assert (told.count("longer than 4096"), told.count("at most 300"), told.count("Your hand")) == (
        2,
        1,
        2,
    )


def test_a_request_that_is_too_long_or_in_another_encoding_gets_an_error():
    good = {"board": "Bt1@0,0", "hand": "синий круг 2"}
    lines = [
        json.dumps({"note": "x" * (1 << 20)} | good).encode(),
        json.dumps(good | {"board": "Bt1@0,0 " * 100_000}).encode(),
        json.dumps(good, ensure_ascii=False).encode("cp1251"),
        json.dumps({"note": "x" * 500_000} | good).encode(),
    ]
    answers = run("analyze", "--jsonl", input=b"\n".join(lines)).stdout.splitlines()
    long, wordy, foreign, padded = map(json.loads, answers)
    assert "1048576" in long["error"] and "4096" in wordy["error"] and "UTF-8" in foreign["error"]
    assert padded["points"] == 3


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        (b'mouse = "no"', "mouse = true or mouse = false"),
        (b'level = "god"', "god"),
        (b'name = "' + b"x" * 21 + b'"', "at most 20"),
    ],
)
def test_one_bad_setting_is_named_and_spoils_no_other(home, bad, why):
    home.mkdir()
    (home / "settings.toml").write_bytes(b"bell = true\r\n" + bad + b'\r\nrules = "classic"')
    settings = SettingsFile(Home(home))
    (fault,) = settings.faults
    assert "Line 2" in fault and why in fault
    assert settings.values == Settings(bell=True, rules="classic")


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ('bell = true\nname = "Анна"'.encode("cp1251"), "save it as UTF-8"),
        ("bell = true".encode("utf-16"), "save it as UTF-8"),
        (
            b"bell = true\r\nname = Anna\n",
            "line 2 is mended. The value needs straight double quotes",
        ),
        (b"bell = true\n\nbell = false\n", "line 3 is mended. That setting is there twice."),
    ],
    ids=["cp1251", "utf-16", "no quotes", "twice"],
)
def test_settings_that_are_not_toml_are_named_with_the_cause_and_kept(home, data, why):
    home.mkdir()
    (home / "settings.toml").write_bytes(data)
    settings = SettingsFile(Home(home))
    settings.change(letters=True)
    assert [why in fault for fault in settings.faults] == [True]
    assert (settings.values, settings.path.read_bytes()) == (Settings(letters=True), data)


def test_a_change_of_setting_keeps_the_comments(home):
    home.mkdir()
    (home / "settings.toml").write_text("# mine\nbell = true  # loud\n")
    SettingsFile(Home(home)).change(name="Anna")
    assert (home / "settings.toml").read_text().startswith("# mine\nbell = true  # loud\n")


@pytest.mark.parametrize("command", [("arena", "easy"), ("replay",), ("resume",), ("join",), ()])
def test_no_argument_can_steer_the_terminal(command):
    done = run(*command, "\x1b[2J\x9b\u202e:x")
    assert done.returncode
    assert not set("\x1b\x9b\u202e") & set(done.stdout + done.stderr)


def test_plain_mode_says_where_a_card_fits():
    told = run(*GAME, input="fits Ox4\nкуда синий треугольник 1\nfits Rx4").stdout
    assert "The orange cross 4 fits at: 0,-1 (8 points); -1,0 (8 points); 1,0 (8" in told
    assert "The blue triangle 1 fits at: 0,-1 (5 points)" in told
    assert "You have no red cross 4." in told
