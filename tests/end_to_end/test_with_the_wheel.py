"""The built wheel, installed by itself outside the checkout. `.ci/run` sets that up."""

import os

import pytest

from tests.end_to_end import served_page

PROGRAM = os.environ.get("IOTA_FROM_WHEEL")

pytestmark = pytest.mark.skipif(not PROGRAM, reason="only .ci/run installs the wheel")


@pytest.fixture
def installed(piped):
    return lambda *words: piped(*words, command=[PROGRAM], PYTHONPATH=None)


@pytest.mark.parametrize(("language", "end"), [("en", "The game is over"), ("ru", "окончена")])
def test_it_plays_a_game(installed, language, end):
    program = installed("play", "--autoplay", "hard", "--pace", 0, "--lang", language)
    program.expect(end)
    assert program.finish() == 0


def test_it_serves_the_page(installed):
    served_page.play_by_the_page(installed(*served_page.HOST))
