"""The manual's commands, examples, links and lists are true."""

import re
import shlex
import subprocess
import sys
import tomllib
from hashlib import sha256
from typing import get_args

import msgspec
import pytest
import zmq

import engine
import engine.bots
import engine.search
from cli import arguments
from cli.guests.limits import MAX_GUESTS
from cli.settings import Settings
from iota_net import limits
from iota_net.codes import table_secret
from iota_net.protocol import charter, log
from iota_net.storage import records
from tests.programs import ROOT, environment, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("name", ["rules.md", "commands.md", "bots.md"])
def test_the_examples_run_as_shown(name, tmp_path):
    for number, code in enumerate(blocks(text_of(name), "python")):
        script = tmp_path / ("example.py" if number else "thrifty.py")
        script.write_text(code, encoding="utf-8")
        subprocess.run([sys.executable, script], env=environment(), check=True)
    examples = re.findall(r"\$ iota (.*)\n(.*)", "".join(blocks(text_of(name), "console")))
    assert examples
    for command, first_line in examples:
        assert run(*shlex.split(command), cwd=tmp_path).stdout.splitlines()[0] == first_line


def test_the_manual_stays_short():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in PAGES) <= 11_450


def test_every_command_that_is_quoted_can_be_parsed():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    commands = re.findall(r"(?:`|\.venv/bin/)iota ([^`#\n]+)", text)
    assert len(commands) > 15
    for command in commands:
        arguments.parse(shlex.split(command))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        assert (page.parent / path).exists()
        heading = f"# {anchor.replace('-', ' ')}\n"
        assert not anchor or heading in (page.parent / path).read_text(encoding="utf-8").lower()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_pictures_and_source_files_that_are_named_exist(page):
    text = page.read_text(encoding="utf-8")
    for path in re.findall(r'<img src="(.*?)"', text):
        assert (page.parent / path).exists()
    for path in re.findall(r"`((?:cli|iota_net|engine|tests|\.ci)/[\w/.]*)`", text):
        assert (ROOT / path).exists()


def test_the_settings_example_is_the_defaults():
    (example,) = blocks(text_of("commands.md"), "toml")
    assert msgspec.convert(tomllib.loads(example), Settings) == Settings(name="Anna")


def test_the_limits_are_as_documented():
    assert f"It serves {MAX_GUESTS} guests" in " ".join(text_of("networks.md").split())
    table = text_of("protocol.md").partition("| In `iota_net/limits.py`")[2].partition("\n\n")[0]
    rows = re.findall(r"\| `(.*?)` \| (.*?) \| \w", table)
    assert len(rows) > 9
    for names, values in rows:
        assert [getattr(limits, name) for name in names.split("`, `")] == [
            float(value) for value in values.split(", ")
        ]


def test_the_digests_and_the_key_are_as_documented():
    text, zeros = text_of("protocol.md"), "0" * 32
    bots = tuple(charter.Player(level, bot=level) for level in ("easy", "hard"))
    terms = charter.Terms(short=True)
    begun = log.Log.begin(charter.Charter(zeros, 1, terms, bots, "", "example", zeros))
    (state,) = blocks(text, "text")
    assert sha256(state.strip().encode()).hexdigest() == begun.game.digest
    key = zmq.curve_public(table_secret("482913057")).decode()
    for value in (begun.game.digest, begun.digest, key):
        assert f"| `{value}` |" in text


def test_every_field_of_a_save_and_every_reason_is_documented():
    quoted = set(re.findall(r"`([a-z_-]+)\??`", text_of("protocol.md") + text_of("commands.md")))
    saved = (*get_args(records.Record), charter.Terms, charter.Player, charter.MatchGame)
    fields = {name for each in saved for name in each.__struct_fields__}
    assert {*fields, *engine.Reason} <= quoted


@pytest.mark.parametrize("module", [engine, engine.search, engine.bots])
def test_the_public_names_are_as_documented(module):
    row = re.search(rf"\| `{module.__name__}` \|(.*)", text_of("protocol.md"))[1]
    assert set(re.findall(r"`(\w+)`", row)) == set(module.__all__)
