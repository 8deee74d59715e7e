"""Restoring the owner's damaged saves, before they are listed, counted or resumed."""

from cli.app.profile import Profile
from cli.i18n import _
from iota_net.storage.restoring import restore_saves


def restore_damaged_saves(profile: Profile) -> list[str]:
    """Returns what to tell of it."""
    if profile.is_remote:
        return []
    sentence = _(
        "The save of game {id} was damaged, so it has been restored from a guest's copy. "
        "The old one is kept as {path}"
    )
    restored = restore_saves(profile.home, profile.settings.player)
    return [sentence.format(id=each.game, path=each.damaged) for each in restored]
