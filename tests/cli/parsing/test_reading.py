"""Moves, codes, addresses and settings, as people type and save them."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cli.failure import WrongUsage
from cli.parsing.join_line import Target, read_target
from cli.parsing.moves import read_move
from cli.settings import SettingsFile
from engine import Move, NotationError
from iota_net.storage.home import Home


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("blue square 3 at 2,-1", "Bs3@2,-1"),
        ("Синий квадрат 3 на 2,−1", "Bs3@2,-1"),
        ("three yellow crosses on (2, 1) and 1 red circle at 2, 2", "Ox3@2,1 Rc1@2,2"),
        ("joker as green triangle 1 at 0,1, Rc1 1,1", "J=Gt1@0,1 Rc1@1,1"),
        ("джокер как зелёный крест два на 0,1", "J=Gx2@0,1"),
        ("джокер на 0,1", "J@0,1"),
        ("Вс3 @ 0,1", "Bc3@0,1"),
        ("пас", "pass"),
        ("ПАС красный круг 1, джокер", "pass Rc1 J"),
        ("pass Rc1,Gs2", "pass Rc1 Gs2"),
    ],
)
def test_a_move_in_words(typed, move):
    assert str(read_move(typed)) == move


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("blue sqare 3 at 2,-1", "sqare"),
        ("purple square 3 at 2,-1", "purple"),
        ("blue red 3 at 2,-1", "blue red 3"),
        ("blue square at 2,-1", "blue square"),
        ("blue square 3 at left", "left"),
    ],
)
def test_the_word_that_cannot_be_read_is_named(typed, word):
    with pytest.raises(NotationError) as error:
        read_move(typed)
    assert error.value.word == word


@given(
    st.lists(
        st.sampled_from(["red", "круг", "1", "at", "as", "J", "0,1", "пас", "=", "@"]) | st.text()
    )
)
def test_any_words_are_refused_or_read(words):
    try:
        move = read_move(" ".join(words))
    except NotationError:
        return
    assert Move.parse(str(move)) == move


@pytest.mark.parametrize(
    "words",
    [
        ["482-913-057", "10.0.0.2:99"],
        ["10.0.0.2:99", "482913057"],
        ["482", "913", "057", "10.0.0.2:99"],
        ["482\u2013913\u2212057.", "tcp://10.0.0.2:99/"],
        ["\ufeff４８２\u00a0９１３ ０５７ 10,0,0,2:99\r\n"],
        ["«482—913—057»", "010.000.000.002:99"],
    ],
)
def test_a_code_and_an_address(words):
    assert read_target(words) == Target("482913057", "10.0.0.2", 99)


@pytest.mark.parametrize(
    "word", ["482-913-05", "10.0.0.256", "10.0.2", "host:0", "host:70000", "a;b"]
)
def test_a_bad_code_or_address_is_named(word):
    with pytest.raises(WrongUsage, match=word):
        read_target([word])


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.replace('"yotta"', '"Yotta"').encode(),
    ],
)
def test_a_settings_file_reads_like_a_clean_one(home, save):
    settings = SettingsFile(Home(home))
    settings.change(name='Ёж "№1" 🦔', bell=True)
    settings.path.write_bytes(save(settings.path.read_text(encoding="utf-8")))
    assert SettingsFile(Home(home)).values == settings.values


@pytest.mark.parametrize("text", ["name = ", 'bell = "loud"', "colour = true", "a = " + "[" * 999])
def test_a_settings_file_that_cannot_be_read_is_left_alone(home, text):
    home.mkdir()
    (home / "settings.toml").write_text(text)
    settings = SettingsFile(Home(home))
    settings.change(name="Anna")
    assert settings.faults
    assert (settings.values.name, settings.path.read_text()) == ("Anna", text)
