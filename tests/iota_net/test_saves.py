import stat
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import Move
from iota_net.errors import Junk, Problem, TableError
from iota_net.protocol.charter import Charter, Player, Terms
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Address, Propose
from iota_net.storage import records
from iota_net.storage.home import Home
from iota_net.storage.records import SavedState
from iota_net.storage.saves import each_save, load_game, read_save
from iota_net.storage.store import FileStore

FORMAT_1 = Path(__file__).parents[1] / "compat/format-1.iota"
PLAYERS = (Player("../../Anna", "key"), Player("Boris", "other"))
CHARTER = Charter("a" * 32, 1, Terms(), PLAYERS, "key", "seed", "b" * 32)
OWNER = records.Owner("../../Anna", "key", "c" * 16)
STRAY_MOVE = records.Pending(Propose("0" * 64, "pass"))


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


def logs(turns):
    found = [Log.begin(CHARTER)]
    while len(found) <= turns:
        found.append(found[-1].play(Move(), own=True))
    return found


def saved(home, turns=3):
    """The file, and its size after each turn."""
    store, sizes = FileStore(home, OWNER), []
    for log in logs(turns):
        store.keep(SavedState(log))
        (path,) = home.games.iterdir()
        sizes.append(path.stat().st_size)
    return path, sizes


def test_a_save_of_format_1_opens_whole():
    save = read_save(FORMAT_1)
    assert (save.id, save.summary.player, save.owner.code) == ("0f1e2d3c-2", "Борис", "482913057")
    assert [player.name for player in save.summary.players] == ["Anna", "Борис", "hard"]
    assert (save.summary.turns, save.summary.result.scores) == (10, (124, 61, 105))
    assert (
        save.load().log.digest == "e3257690b873ea4e68b952735c2291e5c255af739fce379018681ef83a7752fb"
    )
    assert save.load().pending.move == "pass"
    assert list(save.load().addresses.values()) == [Address("192.168.1.5", 24464)]


def test_all_that_is_kept_is_recalled(home):
    log = logs(2)[-1]
    full = SavedState(log, Propose(log.digest, "pass"), {"other": Address("10.0.0.2", 5)})
    store = FileStore(home, OWNER)
    for state in (SavedState(logs(1)[-1]), full, SavedState(log, None, full.addresses)):
        store.keep(state)
        assert FileStore(home, OWNER).recall(CHARTER.table) == state


def test_no_editor_shows_the_seed_the_stock_or_a_traded_card(home):
    log = Log.begin(replace(CHARTER, seed="open sesame"))
    traded = log.game.hands[0][:1]
    FileStore(home, OWNER).keep(SavedState(log.play(Move(traded=traded), own=True)))
    (path,) = home.games.iterdir()
    for secret in ("sesame", CHARTER.stock[:8], f"pass {traded[0]}"):
        assert secret.encode() not in path.read_bytes()
    assert not (home.path / "keys").exists()
    assert read_save(path).load().log.charter == log.charter


def test_a_save_cut_at_any_byte_opens_at_its_last_whole_turn(home):
    path, sizes = saved(home)
    data = path.read_bytes()
    for length in range(sizes[0], len(data) + 1):
        whole = sum(size <= length for size in sizes) - 1
        for zeros in (b"", bytes(300)):
            assert len(records.read(data[:length] + zeros)[1].log.entries) == whole
    for length in range(sizes[0]):
        with pytest.raises(Junk):
            records.read(data[:length])


def test_play_goes_on_after_a_torn_end(home):
    path, sizes = saved(home)
    path.write_bytes(path.read_bytes()[: sizes[-1] - 5])
    store = FileStore(home, OWNER)
    assert len(store.recall(CHARTER.table).log.entries) == 2
    for log in logs(5)[3:]:
        store.keep(SavedState(log))
    assert read_save(path).summary.turns == 5


def test_damage_to_any_byte_is_noticed(home):
    data = saved(home)[0].read_bytes()
    for place in range(len(data)):
        with pytest.raises((Junk, TableError)):
            records.read(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :])


@given(st.integers(0, 3000), st.integers(0, 200), st.binary(max_size=30))
def test_any_splice_is_refused_or_gives_the_start_of_the_game(place, length, patch):
    data = FORMAT_1.read_bytes()
    try:
        log = records.read(data[:place] + patch + data[place + length :])[1].log
    except (Junk, TableError):
        return
    assert read_save(FORMAT_1).load().log.extends(log.mark)


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda data: b"PK" + data, Problem.SAVE_FOREIGN),
        (lambda data: data[:11] + b"\x05" + data[12:], Problem.SAVE_NEWER),
        (lambda data: data[:200] + b"Doris" + data[205:], Problem.SAVE_DAMAGED),
        (lambda data: data + records.frame(OWNER), Problem.SAVE_DAMAGED),
        (lambda data: data + records.frame(STRAY_MOVE), Problem.SAVE_DAMAGED),
    ],
)
def test_a_save_that_cannot_be_read_is_explained_and_never_written_over(home, spoil, problem):
    path, _ = saved(home)
    path.write_bytes(spoiled := spoil(path.read_bytes()))
    with pytest.raises(TableError) as error:
        load_game(home, CHARTER.id, print)
    assert error.value.problem is problem
    store = FileStore(home, OWNER)
    assert store.recall(CHARTER.table) is None
    store.keep(SavedState(logs(1)[-1]))
    assert path.read_bytes() == spoiled
    assert load_game(home, CHARTER.id, print).summary.turns == 1


def test_the_losing_side_of_a_fork_is_a_game_of_its_own(home):
    store, lost = FileStore(home, OWNER), logs(2)[-1]
    store.keep(SavedState(lost))
    store.set_aside(lost)
    (path,) = home.games.glob("*fork*")
    path.rename(path.with_name("Sunday.iota"))
    won = Log.begin(CHARTER).play(Move(), own=False)
    store.keep(SavedState(won))
    assert load_game(home, lost.fork_id, print).load().log == lost
    assert load_game(home, CHARTER.id, print).load().log == won
    assert FileStore(home, OWNER).recall(CHARTER.table).log == won


def test_a_save_that_is_deleted_in_play_comes_back(home):
    store, (first, second) = FileStore(home, OWNER), logs(1)
    store.keep(SavedState(first))
    next(each_save(home)).path.unlink()
    store.keep(SavedState(second))
    assert next(each_save(home)).load().log == second


def test_a_second_program_with_the_same_name_becomes_another_player(home):
    (name, first), (other, second) = home.claim_name("Anna"), home.claim_name("ANNA")
    keys = home.keys(first)
    assert (name, other) == ("Anna", "ANNA 2")
    assert home.keys(second) != keys
    first.release()
    assert home.keys(home.claim_name("anna")[1]) == keys


@pytest.mark.parametrize("content", [b"", b"not a key", b"\xff" * 40, b"a" * 40, None])
def test_a_key_that_is_damaged_or_gone_is_not_replaced_behind_a_save(home, content):
    claim = home.claim_name("Anna")[1]
    public, path = home.keys(claim).public.decode(), home.path / "keys" / claim.holder
    path.unlink() if content is None else path.write_bytes(content)
    with pytest.raises(TableError) as error:
        home.keys(claim, expected=public)
    assert error.value.problem is Problem.BAD_KEY


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_keys_and_saves_are_private_and_names_never_reach_a_path(home):
    saved(home)
    home.keys(home.claim_name("../../Anna")[1])
    files = [*home.games.iterdir(), *(home.path / "keys").iterdir()]
    assert [stat.S_IMODE(path.stat().st_mode) for path in files] == [0o600, 0o600]
    assert not list(home.path.parent.rglob("*Anna*"))


def test_a_renamed_save_is_still_found_and_written_to(home):
    path = saved(home)[0].rename(home.games / "Sunday.iota")
    store = FileStore(home, OWNER)
    assert store.recall(CHARTER.table).log == load_game(home, CHARTER.id, print).load().log
    store.keep(SavedState(logs(4)[-1]))
    assert list(home.games.iterdir()) == [path]


def test_outdated_records_cannot_grow_a_save_without_end(home, monkeypatch):
    monkeypatch.setattr("iota_net.storage.store.MAX_SAVE", 4000)
    store, (log,) = FileStore(home, OWNER), logs(0)
    for port in range(100):
        store.keep(SavedState(log, None, {"other": Address("10.0.0.2", port)}))
    assert next(each_save(home)).path.stat().st_size < 4000
