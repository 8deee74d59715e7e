"""Real processes on separate machines, with the default binding."""

import json
import signal
import subprocess
import sys

import pytest

from tests.end_to_end import ssh_client
from tests.end_to_end.namespaces import Lan, why_not
from tests.programs import run_json, wait_until

BOT = ("--autoplay", "easy", "--pace", 0.1)


@pytest.fixture
def lan(monkeypatch):
    monkeypatch.delenv("IOTA_TEST_DISCOVERY_PORT")
    if reason := why_not():
        pytest.skip(reason)
    lan = Lan()
    try:
        for number, name in enumerate("ABC", 1):
            lan.add(name, f"192.168.7.{number}")
        yield lan
    finally:
        lan.close()


@pytest.fixture
def on(lan, piped, tmp_path):
    def start(machine, command, /, *words, **more):
        name = ("--name", machine) if command in ("host", "join") else ()
        options = {"home": tmp_path / machine, "prefix": lan.inside(machine), "IOTA_BIND": None}
        return piped(command, *name, *words, **options, **more)

    return start


@pytest.fixture
def all_finish(tmp_path):
    def check(**programs):
        for program in programs.values():
            program.expect("The game is over", 120)
        records = [run_json("replay", home=tmp_path / name) for name in programs]
        assert records[0]["finished"]
        assert records == [records[0]] * len(records)
        assert not any("differently" in program.output for program in programs.values())

    return check


def test_tables_are_found_past_a_vpn_and_two_to_a_machine(lan, on):
    lan.add_vpn("A")
    lan.add_vpn("B")
    code, address = on("A", "host").join_words()
    on("A", "host", "--open").join_words()
    assert address == "192.168.7.1"
    tables = json.loads(on("C", "tables", "--json").expect("["))
    assert [(each["address"], each["port"]) for each in tables] == [
        (address, 24464),
        (address, 24465),
    ]
    assert on("B", "join", code).expect("At the table") == "At the table: A, B."


def test_when_nothing_answers_it_says_what_to_try_and_an_address_still_works(lan, on):
    lan.drop("A", "udp dport 24464")
    code, address = on("A", "host").join_words()
    lost = on("B", "join", code)
    on("C", "join", code, address).expect("At the table: A, C.")
    assert lost.finish() == 1
    assert all(word in lost.output for word in ("same network", "24464", "address", "hotspot"))


def play_until_b_lays(host, *guests):
    """The host waits for them all, since turns from before that are shown only as the board."""
    for guest in guests:
        guest.expect("The players")
    host.send("pass")
    for guest in guests:
        guest.expect("B lays")


def test_the_game_survives_the_killing_of_its_host_and_of_a_guest(on, all_finish):
    host = on("A", "host", "--seats", 3, "--short", "--seed", "a")
    where = host.join_words()
    guest, other = on("B", "join", *where, *BOT), on("C", "join", *where, *BOT)
    play_until_b_lays(host, guest, other)
    host.process.kill()
    other.expect("is now the host")
    guest.process.kill()
    all_finish(A=on("A", "resume", *BOT), B=on("B", "join", *where, *BOT), C=other)


def test_seven_play_at_once_through_a_killed_host_and_one_that_sleeps(lan, on, all_finish):
    for number, name in enumerate("DEFG", 4):
        lan.add(name, f"192.168.7.{number}")
    host = on("A", "host", "--duplicate", "--seats", 7, "--short", "--seed", "a")
    where = host.join_words()
    guests = {name: on(name, "join", *where, *BOT) for name in "CDEFG"}
    guests["B"] = slow = on("B", "join", *where)
    host.send("Ox4@1,0")
    host.expect("Your answer is in")
    for guest in guests.values():
        guest.expect("Round 1.")
    guests["C"].expect("Your answer is in")
    guests["C"].process.send_signal(signal.SIGSTOP)
    host.process.kill()
    slow.send("Rt4@0,1")
    slow.expect("Round 2.")

    guests["C"].process.send_signal(signal.SIGCONT)
    back = on("A", "resume", *BOT)
    wait_until(lambda: slow.output.count("in round 1 has reached the table") == 2)
    slow.process.kill()
    slow.finish()
    all_finish(A=back, **guests | {"B": on("B", "resume", *BOT)})
    first = run_json("replay", home=slow.home)["rounds"][0]
    assert len(first["answers"]) == 7 and all(first["answers"])


def test_the_game_survives_a_host_whose_link_goes_down_and_comes_up_elsewhere(lan, on, all_finish):
    host = on("A", "host", "--seats", 2, "--short", "--seed", "a")
    guest = on("B", "join", *host.join_words(), *BOT)
    play_until_b_lays(host, guest)
    lan.ip("A", "link set wifi down", "address flush dev wifi")
    guest.expect("B is now the host")
    lan.ip("A", "address add 192.168.7.99/24 broadcast + dev wifi", "link set wifi up")
    host.send("pass\n" * 40)
    all_finish(A=host, B=guest)


def test_the_game_survives_the_loss_of_a_fifth_of_all_packets(lan, on, all_finish):
    host = on("A", "host", "--seats", 3, "--short", "--autoplay", "hard", "--pace", 0.2)
    where = host.join_words()
    guests = {name: on(name, "join", *where, "--autoplay", "hard", "--pace", 0.2) for name in "BC"}
    for guest in guests.values():
        guest.expect("The players")
    for name in "ABC":
        lan.drop(name, "numgen random mod 100 lt 20")
    all_finish(A=host, **guests)


def test_a_table_opened_before_the_wifi_says_so_and_then_shows_its_address(lan, on):
    lan.ip("A", "address flush dev wifi")
    host = on("A", "host")
    host.expect("This computer is on no network")
    lan.ip("A", "address add 192.168.7.50/24 broadcast + dev wifi")
    code, address = host.join_words()
    assert address == "192.168.7.50"
    on("B", "join", code).expect("At the table: A, B.")


def test_first_joins_get_through_the_loss_of_a_fifth_of_all_packets(lan, on):
    code, address = on("A", "host").join_words()
    for name in "AB":
        lan.drop(name, "numgen random mod 100 lt 20")
    for where in [(code, address), (code,)] * 3:
        on("B", "join", *where, "--watch").expect("At the table")


def test_the_hosts_seat_is_taken_from_a_fresh_folder_after_it_is_gone_for_good(on, all_finish):
    host = on("A", "host", "--seats", 2, "--short", "--seed", "a")
    where = host.join_words()
    guest = on("B", "join", *where, *BOT)
    play_until_b_lays(host, guest)
    host.process.kill()
    guest.expect("B is now the host")
    all_finish(B=guest, C=on("C", "join", *where, "--take", "A", *BOT))


@pytest.mark.skipif(bool(ssh_client.WHY_NOT), reason=ssh_client.WHY_NOT or "")
def test_a_whole_game_with_a_guest_by_ssh_and_an_installed_one(
    lan, on, all_finish, piped, tmp_path
):
    host = on("A", "host", "--ssh", "--seats", 3, "--short", "--seed", "a", *BOT)
    ssh = ssh_client.Invited(host, tmp_path)
    installed = on("B", "join", ssh.code, *BOT)
    visitor = piped(**ssh.options("Vera", "-T"), prefix=lan.inside("B"))
    visitor.send("pass\n" * 40)
    all_finish(A=host, B=installed)
    visitor.expect("The game is over")
    record = run_json("replay", home=host.home)
    assert sorted(record["players"]) == ["A", "B", "Vera"]
    assert {turn["seat"] for turn in record["turns"]} == {0, 1, 2}


@pytest.mark.parametrize(
    ("source", "is_answered"),
    [("10.9.8.7", True), ("198.51.100.7", True), ("203.0.113.7", False), ("100.64.0.7", False)],
)
def test_the_page_and_ssh_answer_only_private_addresses_and_our_own_networks(
    lan, on, source, is_answered
):
    lan.ip("A", "address add 198.51.100.1/24 dev wifi", "route add default via 192.168.7.2")
    lan.ip("B", f"address add {source}/32 dev wifi")
    on("A", "host", "--web-port", 8000, "--ssh-port", 2222).expect("SHA256:")
    script = f"""
import contextlib, socket
for port in (8000, 2222):
    with socket.create_connection(("192.168.7.1", port), 20, ("{source}", 0)) as connection:
        answer = b""
        with contextlib.suppress(ConnectionError):
            connection.sendall(b"GET / HTTP/1.0\\r\\n\\r\\n")
            answer = connection.recv(1)
        print(bool(answer))
"""
    command = [*lan.inside("B"), sys.executable, "-c", script]
    assert subprocess.check_output(command, text=True).split() == [str(is_answered)] * 2


def test_the_link_holds_the_address_that_has_the_gateway_and_a_change_of_it_is_told(lan, on):
    lan.ip(
        "A",
        "link add eth1 type veth peer name sink",
        "address add 192.168.1.1/24 dev eth1",
        "address add 192.0.0.2/29 dev eth1",
        "link set eth1 up",
        "route add default via 192.168.7.2",
    )
    host = on("A", "host", "--web")
    host.expect("Other addresses of the host: 192.168.1.1")
    assert "192.168.7.1" in host.expect("http://") and "192.0.0.2" not in host.output
    lan.ip("A", "link delete eth1", "address flush dev wifi", "address add 10.1.1.5/24 dev wifi")
    host.expect("This computer's address is now 10.1.1.5: guests must scan again.")


def test_an_address_that_nobody_can_reach_is_explained(lan, on):
    lan.ip("A", "address flush dev wifi", "address add 192.0.0.2/32 dev wifi")
    host = on("A", "host", "--web")
    host.expect("on no network where others can reach it")
    assert "192.0.0.2" not in host.output
