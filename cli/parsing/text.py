"""Names, chat and answers. Each is kept whole, or refused with the reason."""

import sys

from cli.failure import WrongUsage
from cli.i18n import _
from engine.bots import LEVELS
from engine.bots.levels import LADDER, canonical
from iota_net.limits import MAX_CHAT, MAX_HEAD_START, MAX_NAME
from iota_net.protocol.guides import Guide
from iota_net.text import characters, clean_text, cut_to, hide_joiners, is_blank

LONGEST_LINE = 4096
"""Room for a full board in words. Past it, odd text could take seconds to tidy."""
QUOTES = "\"'`«»“”„‘’"

_ANSWERS = {"y": True, "yes": True, "д": True, "да": True} | {
    "n": False,
    "no": False,
    "н": False,
    "нет": False,
}


def tidy(text: str) -> str:
    """One line of plain text. Raises `WrongUsage`."""
    if len(text := " ".join(text.split())) > LONGEST_LINE:
        sentence = _("That line is longer than {n} characters, so it was not read.")
        raise WrongUsage(sentence.format(n=LONGEST_LINE))
    try:
        return clean_text(hide_joiners(join_surrogates(text)), LONGEST_LINE)
    except UnicodeError:
        sentence = _("That line is not {encoding} text: save or send it as {encoding}.")
        raise WrongUsage(sentence.format(encoding=sys.getfilesystemencoding().upper())) from None


def join_surrogates(text: str) -> str:
    """Windows' console gives an emoji as two halves. Raises `UnicodeError` for a half alone."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16")


def read_name(text: str) -> str:
    if is_blank(name := tidy(text)):
        raise WrongUsage(_("A name needs at least one letter."))
    return _within(name, MAX_NAME, _("A name has at most {most} characters, and that has {n}."))


def read_chat(text: str) -> str:
    sentence = _("Not sent: a message has at most {most} characters, and that has {n}.")
    return _within(tidy(text), MAX_CHAT, sentence)


def _within(text: str, limit: int, too_long: str) -> str:
    if cut_to(text, limit) == text:
        return text
    if (count := len(characters(text))) > limit:
        raise WrongUsage(too_long.format(most=limit, n=count))
    raise WrongUsage(_("That has too many emoji or accents: leave some out."))


def read_answer(text: str) -> bool | None:
    """Yes or no in either language, and None for anything else."""
    return _ANSWERS.get(text.strip(f" .!{QUOTES}").lower())


def first_word(line: str) -> tuple[str, str]:
    """As a command: in small letters and without the marks around it. Then the rest."""
    first, *rest = line.split(maxsplit=1) or [""]
    return first.lower().removeprefix("/").rstrip(".!"), "".join(rest)


def excerpt(text: str, most: int = 40) -> str:
    """For quoting in a sentence."""
    return " ".join(text[:most].split()) + ("…" if len(text) > most else "")


def read_points(text: str) -> int:
    digits = text.strip().removeprefix("+")
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) <= MAX_HEAD_START):
        sentence = _('"{word}" is not a number from {least} to {most}')
        raise WrongUsage(sentence.format(word=excerpt(text), least=0, most=MAX_HEAD_START) + ".")
    return int(digits)


def read_level(text: str) -> str:
    """As it stands in the ladder, or `auto`."""
    word = text[:LONGEST_LINE].strip().lower()
    if word in ("auto", "авто"):
        return "auto"
    if (level := canonical(word)) is None:
        sentence = _('"{word}" is not one of {levels}')
        levels = ", ".join([*LEVELS, "auto", f"1-{len(LADDER)}"])
        raise WrongUsage(sentence.format(word=excerpt(text), levels=levels) + ".")
    return level


def read_guide(text: str) -> Guide:
    """Raises `WrongUsage`."""
    word = tidy(text).strip(f" .{QUOTES}").lower()
    in_russian = dict(zip(("очки", "клетки", "нет"), Guide, strict=True))
    if word in in_russian or word in list(Guide):
        return in_russian.get(word) or Guide(word)
    sentence = _('"{word}" is not one of {levels}')
    raise WrongUsage(sentence.format(word=excerpt(text), levels=", ".join(Guide)) + ".")
