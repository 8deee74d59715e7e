"""What the page's script does, with a plain HTTP client."""

import json
import re
import socket
import threading
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple

from tests.programs import PATIENCE, wait_until


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Link(NamedTuple):
    ip: str
    port: int
    path: str

    @staticmethod
    def shown_by(host):
        """On its pipe, or on its screen."""
        text = host.expect("http://") or host.text
        ip, port, path = re.search(r"http://([\d.]+):(\d+)(/\w+)", text).groups()
        return Link(ip, int(port), path)


class Phone:
    def __init__(self, link, address="127.0.0.1", language="en-GB,en;q=0.9", token=None):
        self.link, self.address, self.language, self.token = link, address, language, token
        self.received, self.stream = b"", None

    def connect(self):
        return HTTPConnection(self.link.ip, self.link.port, PATIENCE, (self.address, 0))

    def send(self, connection, path, body=None, **headers):
        """A path that starts with a slash is not under the link."""
        usual = {"Accept-Language": self.language, "Content-Type": "application/json"}
        usual |= {"X-Iota-Token": self.token} if self.token else {}
        connection.request(
            "GET" if body is None else "POST",
            path if path.startswith("/") else f"{self.link.path}/{path}".rstrip("/"),
            json.dumps(body) if isinstance(body, dict) else body,
            usual | {name.replace("_", "-"): value for name, value in headers.items()},
        )

    def ask(self, path="", body=None, **headers):
        with closing(self.connect()) as connection:
            self.send(connection, path, body, **headers)
            response = connection.getresponse()
            answer = Answer(response.status, dict(response.headers), response.read())
        self.received += answer.body
        return answer

    def join(self, name, claim=None):
        """Waits until the table has answered, so that phones sit in the order of their joining."""
        answer = self.ask("join", {"name": name, "is": claim})
        assert answer.status == 200, answer
        self.token = answer.json["token"]
        stream = self.wake().stream
        wait_until(
            lambda: stream.end or (stream.view and not stream.view["isBusy"]),
            what=lambda: stream.text,
        )
        return self

    def claim(self, name):
        """Says that it is that person's, and gives the sentence with which it is told to wait."""
        ending = self.join(name, "that person").ending()
        assert ending["why"] == "closed", ending
        return ending["text"]

    def wake(self):
        self.stream = Stream(self)
        return self

    def once_let_in(self):
        """Asks again, as the page does while it waits."""

        def has_view():
            stream = self.wake().stream
            return wait_until(lambda: stream.view or stream.end) is stream.view

        wait_until(has_view)
        return self

    def sleep(self):
        self.stream.close()

    @property
    def screen(self):
        return wait_until(lambda: self.stream.view, what=lambda: self.stream.end)["screen"]

    def expect(self, text):
        """Waits until it is in the latest snapshot."""
        stream = self.stream
        wait_until(
            lambda: text in stream.text,
            what=lambda: f"{stream.text.partition('screen')[2]}\n{stream.end}",
        )

    def hand(self):
        wait_until(lambda: "turn" in self.screen, what=lambda: self.stream.text)
        return [slot["card"]["name"] for slot in self.screen["turn"]["hand"]]

    def ending(self):
        return wait_until(lambda: self.stream.end, what=lambda: self.stream.text)

    def tap(self, id, **more):
        """Waits until it is on offer."""
        self.expect(f'"id":"{id}"')
        number = self.stream.view["number"]
        answer = self.ask("tap", {"number": number, "id": id, **more})
        assert answer.status == 200, answer
        stream = self.stream
        wait_until(lambda: stream.end or stream.view["number"] >= answer.json["number"])

    def from_menu(self, *path):
        for control in ("menu", *(f"answer {each}" for each in path)):
            self.tap(control)

    def choose(self, *labels):
        """Rows of forms, each by how its label begins."""
        for label in labels:
            self.tap(wait_until(partial(self._row, label), what=lambda: self.stream.text))

    def _row(self, label):
        screen = self.screen
        rows = [each["button"] for each in screen.get("blocks", ()) if each["kind"] == "formrow"]
        buttons = (each for each in (*rows, *screen.get("buttons", ())) if "row" in each["id"])
        return next((each["id"] for each in buttons if each["label"].startswith(label)), None)

    def quit(self):
        for control in ("menu", "answer quit", "answer yes"):
            self.tap(control)
        return self.ending()

    def answer(self):
        """In a duplicate game, with one card. A joker is the last resort, as it needs a face."""
        self.expect('"call"')
        while self.screen["buttons"][-1].get("isDisabled"):
            slots = sorted(filter(None, self.screen["turn"]["hand"]), key=_is_joker)
            id, fit = next((each["id"], fit) for each in slots for fit in each["fits"])
            self.tap(id, at=[fit["x"], fit["y"]])
            while dialog := self.stream.view["dialog"]:
                faces = [card["id"] for each in dialog["blocks"] for card in each.get("cards", ())]
                buttons = [each["id"] for each in dialog.get("buttons", ()) if each.get("style")]
                self.tap((buttons or faces)[0])
        self.tap("end")

    def pass_turn(self):
        self.tap("pass")
        self.tap("answer yes")


def _is_joker(slot):
    return slot["card"].get("isJoker", False)


class Stream:
    def __init__(self, phone):
        self.view, self.text, self.end, self.beats = None, "", None, 0
        self._phone, self._is_closed = phone, False
        self._open()
        self._reader = threading.Thread(target=self._follow, daemon=True)
        self._reader.start()

    def close(self):
        self._is_closed = True
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._reader.join()

    def _open(self):
        connection = self._phone.connect()
        self._phone.send(connection, "events")
        self._socket = connection.sock
        self._response = connection.getresponse()

    def _follow(self):
        with suppress(OSError, HTTPException):
            while (end := self._read()) and end["why"] == "renew" and not self._is_closed:
                self._open()
            self.end = end

    def _read(self):
        with self._response as lines:
            for line in lines:
                self._phone.received += line
                field, _colon, value = line.decode().strip().partition(": ")
                if field == "event":
                    name = value
                elif field == "data" and name == "end":
                    return json.loads(value)
                elif field == "data" and name == "view":
                    self.view, self.text = json.loads(value), value
                elif field == "data":
                    self.beats += 1
        return None
