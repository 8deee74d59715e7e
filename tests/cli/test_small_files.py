"""Small files that are damaged, saved by an editor, or written by two windows."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from cli.people.progress import Progress
from cli.settings import SettingsFile
from iota_net.storage.home import Home
from iota_net.storage.small_files import Cache
from iota_net.storage.store import next_order
from tests.saved_games import ANNA, BORIS, begin, iota, iota_json, play, save

STREAK = {"streak": 7, "best_streak": 57, "solved": ["2026-01-30 yotta"], "shown": []}
DAY = ("puzzle", "--date", "2026-01-31")
NESTED = b'{"solved":' + b"[" * 100_000


def put(home, name, data):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    (home / name).write_bytes(data)
    return home / name


def solve_the_day():
    puzzle = iota_json(*DAY)
    cards = ("--board", puzzle["board"], "--hand", puzzle["hand"])
    return iota(*DAY, input=iota_json("analyze", *cards)["move"]).stdout


@pytest.mark.parametrize(
    "data",
    [
        json.dumps(STREAK).encode("utf-8-sig"),
        json.dumps(STREAK, indent=2).replace("\n", "\r\n").encode("utf-16"),
        json.dumps(STREAK | {"streak": "7"}).encode(),
    ],
    ids=["mark", "utf-16", "quoted"],
)
def test_a_sound_streak_is_read_however_it_was_saved(home, data):
    put(home, "puzzles.json", data)
    assert "Streak: 8. Best streak: 57." in solve_the_day()


@pytest.mark.parametrize("name", ["puzzles.json", "puzzle-days.json"])
@pytest.mark.parametrize(
    "data",
    [json.dumps(STREAK).encode()[:-9], b"", b'"7"', b'{"best": 57}', b'{"streak": -1}', NESTED],
    ids=["cut", "empty", "text", "unknown", "negative", "nested"],
)
def test_a_file_of_puzzles_that_is_not_sound_is_named_and_kept(home, name, data):
    path = put(home, name, data)
    said = solve_the_day()
    assert (said.count(f"{name} is damaged"), "Solved!" in said) == (1, True)
    assert f"{name} is damaged" in iota("stats").stderr
    assert path.read_bytes() == data


def test_a_streak_that_cannot_be_written_is_told_and_goes_on_for_now(home):
    put(home, "locks", b"not a folder")
    said = solve_the_day()
    assert "cannot be recorded" in said
    assert "Streak: 1." in said


def test_windows_that_solve_at_once_lose_nothing(home):
    windows = [Progress(Home(home)) for _ in range(8)]
    with ThreadPoolExecutor(len(windows)) as threads:
        list(threads.map(lambda n: windows[n].solve(str(n), in_streak=True), range(len(windows))))
    assert Progress(Home(home)).streak.best_streak == len(windows)


def test_windows_that_begin_games_at_once_get_different_numbers(home):
    put(home, "last-game", b"9" * 15)
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: next_order(Home(home)), range(24)))) == 24


def test_one_windows_setting_does_not_undo_anothers(home):
    one, other = SettingsFile(Home(home)), SettingsFile(Home(home))
    one.change(name="Anna")
    with one.path.open("a") as file:
        file.write("# mine\n")
    other.change(bell=True)
    assert one.path.read_text().splitlines() == ['name = "Anna"', "# mine", "bell = true"]
    assert (other.values.name, other.values.bell) == ("", True)


def test_settings_that_were_spoiled_since_they_were_read_are_kept(home):
    settings = SettingsFile(Home(home))
    path = put(home, "settings.toml", b"name = Anna")
    settings.change(bell=True)
    assert (path.read_bytes(), settings.values.bell) == (b"name = Anna", True)
    assert "will not be remembered" in settings.unsaved


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("name = Anna", 'straight double quotes, like this: name = "Anna"'),
        ("name = “Anna”", 'straight double quotes, like this: name = "Anna"'),
        ("Name=«Анна Б.» # me", 'like this: name = "Анна Б."'),
        ('name = "Anna', 'like this: name = "Anna"'),
        ("name: Anna", 'like this: name = "Anna"'),
        ("language = ru", 'like this: language = "ru"'),
        ('rules = "chess"', '"chess" is not one of yotta, classic'),
        ('bell = "true"', "bell = true or bell = false"),
        ("bell = True", "bell = true or bell = false"),
        ("volume = 3", "is not a setting that Iota knows"),
    ],
)
def test_a_bad_setting_is_refused_for_its_real_cause(home, line, advice):
    put(home, "settings.toml", line.encode())
    (fault,) = SettingsFile(Home(home)).faults
    assert advice in fault


def test_no_flipped_bit_changes_what_a_cache_says(home):
    with Cache(Home(home), "sums", dict[str, int]) as cache:
        cache.value.update(a=1, b=300)
    sound = cache.path.read_bytes()
    assert Cache(Home(home), "sums", dict[str, int]).value == cache.value
    for bit in range(8 * len(sound)):
        cache.path.write_bytes((int.from_bytes(sound) ^ (1 << bit)).to_bytes(len(sound)))
        assert Cache(Home(home), "sums", dict[str, int]).value == {}


@pytest.mark.parametrize("junk", [b"", b"\xc1junk", b"\x91" * 100_000], ids=len)
def test_a_damaged_cache_is_rebuilt(home, junk):
    save(home, play(begin(ANNA, BORIS), "hard", "easy"))
    before = iota_json("stats")
    cached = {path: path.read_bytes() for path in (home / "cache").iterdir()}
    assert len(cached) == 2
    for path in cached:
        path.write_bytes(junk)
    assert iota_json("stats") == before
    assert {path: path.read_bytes() for path in cached} == cached


def test_a_setting_that_was_pasted_with_spaces_that_do_not_break_is_read(home):
    put(home, "settings.toml", 'name\u00a0=\u00a0"A = B"'.encode())
    assert SettingsFile(Home(home)).values.name == "A = B"
