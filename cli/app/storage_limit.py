"""How much of this computer a guest's games may take."""

from cli.app.profile import Profile
from cli.failure import Failure
from cli.i18n import _
from iota_net.storage import people


def check_room_for_a_game(profile: Profile) -> None:
    """Raises `Failure`."""
    if profile.person and not profile.is_owner_on_a_device and profile.person.is_full:
        sentence = _(
            "You have {n} saved games on this computer, which is the most. To play another, delete "
            "one in Resume or replay."
        )
        raise Failure(sentence.format(n=people.MAX_SAVES))
