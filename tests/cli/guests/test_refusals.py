"""What the page's server refuses, and that a browser which misbehaves disturbs nobody."""

import gzip
import random
import socket
import sys
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import quote

import pytest

from cli.guests.web import limits
from cli.page import STATIC
from tests.cli.guests.conftest import ELSEWHERE, needs_two_addresses
from tests.cli.guests.limited import with_limits
from tests.programs import PATIENCE, wait_until


def refusal(answer):
    return answer.status, answer.json["error"]


def connect(link):
    return socket.create_connection((link.ip, link.port), PATIENCE)


def is_undisturbed(host, guest):
    host.send("pass")
    guest.pass_turn()
    host.expect("Boris passes")
    host.send("quit")
    status = host.finish()
    print(status, host.output)  # shown if the test fails
    return status == 0 and not any(word in host.output for word in ("Error", "Traceback"))


def test_the_page_s_files_are_typed_guarded_cached_and_small(table, phone):
    browser = phone(table().link)
    types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    page = browser.ask()
    assert page.body == (STATIC / "index.html").read_bytes()
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    for path in (each for each in STATIC.iterdir() if each.suffix in types):
        answer = browser.ask(f"/static/{path.name}", Accept_Encoding="gzip")
        assert gzip.decompress(answer.body) == path.read_bytes()
        assert answer.headers["Content-Type"].startswith(types[path.suffix])
        assert answer.headers["Cache-Control"] == "no-cache"
    again = browser.ask(
        f"/static/{path.name}", If_None_Match=answer.headers["Etag"], Accept_Encoding="gzip"
    )
    assert (again.status, "Content-Encoding" in again.headers) == (304, False)
    for path in ("/static/../page.py", "/static/%2e%2e/page.py", "/static/", "/", "/favicon.ico"):
        assert browser.ask(path).status == 404
    browser.ask("hello")
    browser.join("Boris").expect("Anna")
    assert len(browser.received) < 100_000


def test_a_link_may_come_in_capitals_or_with_the_punctuation_around_it(table, phone):
    link = table().link
    tails = (".", ",", ")", "!", "»", " ", "/", "//", ").", "*", "_", "\u200e", "”")
    for path in (link.path.upper(), *(link.path + quote(tail) for tail in tails)):
        answer = phone(link).ask(path)
        assert (answer.status, answer.headers["Location"]) == (302, link.path)
    assert phone(link).ask(link.path + "x").status == 404


def test_the_language_is_the_first_of_the_browser_s_that_we_speak(table, phone):
    link = table("--lang", "ru").link
    for accepted, path, language in [
        ("uk-UA,ru;q=0.9,en;q=0.8", "hello", "ru"),
        ("de", "hello", "en"),
        ("RU-ru", "hello?lang=en", "en"),
        ("ru", "hello?lang=../x", "ru"),
    ]:
        assert phone(link, language=accepted).ask(path).json["language"] == language
    russian, english = phone(link, language="ru").join("Вера"), phone(link).join("Boris")
    russian.expect("свободно")
    english.expect("free seat")
    russian.sleep()
    russian.language = "en"
    russian.wake().expect("free seat")


def test_wrong_secrets_are_limited_but_never_lock_a_guest_out(table, phone):
    link = table().link
    boris = phone(link).join("Boris")
    guesser = phone(link._replace(path="/" + "a" * limits.SECRET_LENGTH), language="ru")
    page = guesser.ask(Accept="text/html")
    assert (page.status, "стола нет" in page.body.decode()) == (404, True)
    statuses = [
        guesser.ask("join", {"name": "Eve"}).status for _ in range(limits.WRONG_SECRET_BURST)
    ]
    assert (statuses[0], statuses[-1]) == (404, 429)
    assert "Too many wrong links" in refusal(phone(link).ask("hello"))[1]
    reloads = [phone(at).ask() for at in (link, guesser.link)]  # a browser adds no token to these
    assert [each.status for each in reloads] == [200, 200] and reloads[0].body == reloads[1].body
    assert boris.ask("hello").status == 200
    boris.wake().expect("Anna")


def test_other_sites_strangers_and_bad_bodies_are_refused_with_a_sentence(table, phone):
    host = table(**with_limits(web={"BODY_TIME": 0.5}))
    eve, name = phone(host.link), {"name": "Eve"}
    for answer, status, words in [
        (eve.ask(Host=f"evil.example:{host.link.port}"), 403, "address in numbers"),
        (eve.ask("events", Host="127.0.0.1.evil.example"), 403, "address in numbers"),
        (eve.ask("join", name, Origin="http://evil.example"), 403, "Another site"),
        (eve.ask("join", name, Origin="http://127.0.0.1:1"), 403, "Another site"),
        (eve.ask("join", name, Origin="null"), 403, "Another site"),
        (eve.ask("join", name, Content_Type="text/plain"), 400, "did not understand"),
        (eve.ask("join", b"[" * 4000), 400, "did not understand"),
        (eve.ask("join", b'{"name": "\xff"}'), 400, "did not understand"),
        (eve.ask("join", b'{"name": "\\ud800"}'), 400, "did not understand"),
        (eve.ask("join", {"name": 7}), 400, "did not understand"),
        (eve.ask("join", {"name": " "}), 400, "at least one letter"),
        (eve.ask("join", {"name": "x" * 21}), 400, "at most 20"),
        (eve.ask("join", {"name": "x" * limits.MAX_BODY}), 413, "too long to send"),
        (eve.ask("join", b"{", Content_Length="9"), 408, "too long to arrive"),
        (eve.ask("tap", {"number": 1, "id": "menu"}), 401, "does not know you"),
        (eve.ask("tap", {}, X_Iota_Token="é"), 401, "does not know you"),
        (eve.ask("nothing"), 400, "did not understand"),
    ]:
        assert answer.status == status and words in answer.json["error"], answer
    assert phone(host.link, token="0" * 32).wake().ending()["why"] == "unknown"
    assert "Eve" not in host.output
    origin = f"http://{host.link.ip}:{host.link.port}"
    assert eve.ask("join", name, Origin=origin).status == 200


def test_one_guest_too_many_is_told_but_a_player_always_gets_back_in(table, phone):
    host = table("--seats", 2, **with_limits(any={"MAX_GUESTS": 2}))
    boris = phone(host.link).join("Boris")
    hand = boris.hand()
    boris.quit()
    late = phone(host.link)
    late.token = late.ask("join", {"name": "Late"}).json["token"]
    for name in ("One", "Two"):
        phone(host.link).join(name).expect("Only watch")
    status, sentence = refusal(phone(host.link).ask("join", {"name": "Three"}))
    assert (status, "as many guests as it can" in sentence) == (503, True)
    assert late.wake().ending() == {"why": "closed", "text": sentence}
    assert boris.wake().hand() == hand


def test_new_names_are_limited_in_rate_and_never_push_a_player_out(table, phone, home):
    few = with_limits(people={"MAX_PEOPLE": 3}, any={"ARRIVAL_BURST": 12, "ARRIVAL_RATE": 0})
    host = table("--seats", 2, **few)
    boris = phone(host.link).join("Boris")
    hand = boris.hand()
    answers = [phone(host.link).ask("join", {"name": f"Eve {n}"}) for n in range(11)]
    assert [answer.status for answer in answers] == [200] * 10 + [429]
    assert len(list(home.glob("people/*"))) == 3
    assert boris.wake().hand() == hand


@needs_two_addresses
def test_wrong_links_from_one_address_do_not_lock_another_out(table, phone):
    link = table().link
    guesser = phone(link._replace(path="/" + "a" * limits.SECRET_LENGTH))
    for _ in range(limits.WRONG_SECRET_BURST + 1):
        guesser.ask("hello")
    statuses = [phone(link, address=at).ask("hello").status for at in ("127.0.0.1", ELSEWHERE)]
    assert statuses == [429, 200]


@needs_two_addresses
def test_it_is_the_greediest_address_whose_connection_gives_way(table, phone):
    link = table(**with_limits(web={"MAX_CONNECTIONS": 4})).link
    modest = phone(link, address=ELSEWHERE)
    with closing(modest.connect()) as oldest, ExitStack() as stack:

        def status():
            modest.send(oldest, "hello")
            with oldest.getresponse() as response:
                return response.read() and response.status

        assert status() == 200
        greedy = [stack.enter_context(connect(link)) for _ in range(6)]
        assert greedy[0].recv(12) == b"HTTP/1.1 503"
        assert status() == 200


def test_idle_connections_give_way_with_a_sentence(table, phone):
    host = table("--seats", 2)
    boris = phone(host.link).join("Boris")
    boris.hand()
    with ExitStack() as stack:
        idle = [stack.enter_context(connect(host.link)) for _ in range(limits.MAX_CONNECTIONS + 9)]
        told = idle[0].recv(4096).decode()
        assert told.startswith("HTTP/1.1 503") and "Too many" in told and "слишком" in told
        assert is_undisturbed(host, boris)


def test_a_connection_that_never_finishes_its_request_is_closed(table):
    link = table(**with_limits(web={"IDLE_TIME": 0.2})).link
    with connect(link) as silent, connect(link) as slow:
        slow.sendall(b"GET / HTTP/1.1\r\nHost: ")
        assert (silent.recv(1), slow.recv(1)) == (b"", b"")


@pytest.mark.parametrize("has_token", [False, True])
def test_a_flood_from_the_same_address_is_refused_and_disturbs_nobody(table, phone, has_token):
    within_reach_of_wine = {"ADDRESS_RATE": 5, "ADDRESS_BURST": 50}
    host = table("--seats", 2, **with_limits(web=within_reach_of_wine))
    boris, eve = phone(host.link).join("Boris"), phone(host.link)
    boris.hand()
    if has_token:
        eve.join("Eve").expect("Only watch")
    request = ("tap", {"number": 0, "id": "menu"}) if has_token else ("/static/icon.svg",)
    sentences, has_ended = [], threading.Event()

    def flood():
        with suppress(Exception):  # the host has quit
            while not has_ended.is_set():
                if (answer := eve.ask(*request)).status == 429:
                    sentences.append(answer.json["error"])

    threads = [threading.Thread(target=flood) for _ in range(4)]
    try:
        for thread in threads:
            thread.start()
        assert "too much at once" in wait_until(lambda: sentences)[0]
        assert is_undisturbed(host, boris)
    finally:
        has_ended.set()
        for thread in threads:
            thread.join()


def test_a_browser_that_never_reads_disturbs_nobody_nor_holds_up_the_quit(table, phone):
    host = table("--seats", 2)
    boris, eve = phone(host.link).join("Boris"), phone(host.link).join("Eve")
    boris.hand()
    eve.tap("row 1")
    head = f"HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Iota-Token: {eve.token}\r\n\r\n"
    with connect(host.link) as stream, connect(host.link) as files:
        stream.sendall(f"GET {host.link.path}/events {head}".encode())
        files.sendall(b"GET /static/board.js HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n" * 400)
        eve.ending()
        assert is_undisturbed(host, boris)


def test_nonsense_disturbs_nobody_and_prints_nothing(table, phone, home):
    host, dice = table("--seats", 2), random.Random(1)
    boris = phone(host.link).join("Boris")
    boris.hand()
    join = f"POST {host.link.path}/join HTTP/1.1\r\nHost: 127.0.0.1\r\n".encode()
    join += b"Content-Type: application/json\r\n"
    for nonsense in [
        b"\x16\x03\x01" + dice.randbytes(500),
        b"GET /" + b"a" * 20_000 + b" HTTP/1.1\r\n\r\n",
        b"GET //[ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n",
        b"GET /%ff%ff%ff%ff%ff?lang=%ff&token=%ff HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n",
        b"GET / HTTP/1.0\r\nAccept-Language: \xff\r\nX-Iota-Token: \xff\r\n\r\n",
        b"OPTIONS * HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n",
        join + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
        join + b"Content-Encoding: gzip\r\nContent-Length: 3\r\n\r\nabc",
        join + b"Content-Length: -1\r\n\r\n",
    ]:
        with connect(host.link) as connection, suppress(ConnectionError):
            connection.sendall(nonsense)
            assert connection.recv(12)[9:10] in (b"4", b""), nonsense
    for tap in ({}, {"number": 1 << 70, "id": ""}, {"number": 1, "id": "cell", "at": [1e99, 0]}):
        assert boris.ask("tap", tap).status in (200, 400)
    assert is_undisturbed(host, boris)
    assert not (home / "crash.txt").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("quits", "times"), [(False, 50), (True, 15)])
def test_memory_and_files_are_flat_over_many_returns(table, phone, quits, times):
    host = table("--seats", 2, **with_limits(any={"ARRIVAL_BURST": 99}, web={"GUEST_BURST": 999}))
    boris, process = phone(host.link).join("Boris"), Path(f"/proc/{host.process.pid}")

    def open_files():
        return len(list((process / "fd").iterdir()))

    def cost_after(returns):
        for _ in range(returns):
            boris.hand()
            if quits:
                boris.quit()
            boris.sleep()
            boris.wake()
        boris.hand()
        pages = int((process / "statm").read_text().split()[1])
        return pages * 4096, open_files()

    (memory, files), (memory_after, _files) = cost_after(3), cost_after(times)
    assert memory_after - memory < 2e6
    # A peer's sockets and a request's connection are closed a moment after their last answer.
    wait_until(lambda: open_files() <= files, what=lambda: f"{open_files()} against {files}")
