"""The words that the page needs even when it has no seat, or cannot reach the host."""

from cli.i18n import LANGUAGES, _
from cli.page.taps import capitalised


def labels() -> dict[str, str]:
    return {
        "title": _("Iota"),
        "motto": _("All the same, or all different."),
        "name": _("Your name"),
        "join": _("Join"),
        "playAs": _("Play as {name}"),
        "switchPlayer": capitalised(_("switch player")),
        "comeBack": _("Back to the table"),
        "unreachable": _(
            "The host cannot be reached. Check the Wi-Fi. If the host has moved to another, scan "
            "the QR code again. Trying again..."
        ),
        "board": _("The board"),
        "hand": _("Your hand"),
        "players": _("Players"),
        "zoomIn": _("Zoom in"),
        "fit": _("Show the whole board"),
        "you": _("you"),
        "reactions": _("Reactions"),
        "sound": _("Sound"),
        "close": _("Close"),
        "languages": " ".join(LANGUAGES),
        **LANGUAGES,
    }
