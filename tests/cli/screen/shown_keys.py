"""What must hold for the keys of any screen. Every frame of a test on pipes is held to it."""

from cli.screen.keys import meant_by

LOOK_ALIKES = dict(zip("aeopcyxkmtnhb", "аеорсухкмтпнв", strict=True))
LOOK_ALIKES |= {cyrillic: latin for latin, cyrillic in LOOK_ALIKES.items()}
RUSSIAN_LAYOUT = dict(zip("qwertuiopasdfghjklzxcvbnm", "йцукегшщзфывапролдячсмить", strict=True))


def wrong_keys(actions):
    shown = [action for action in actions if action.enabled and action.label and action.keys]
    faults = []
    for action in (each for each in shown if len(each.key_name) == 1 and each.key_name.isalpha()):
        letter = action.key_name
        presses = [letter, LOOK_ALIKES.get(letter), RUSSIAN_LAYOUT.get(letter)]
        for key in (each for each in presses if each):
            meant = meant_by(key, actions)
            # An English screen shows both p and h, and refuses the Russian letter between them.
            is_refused = key in "рн" and len(meant) == 2 and "h" in [e.key_name for e in meant]
            if meant != [action] and not is_refused:
                faults.append(f"{key} for '{letter} {action.label}': {[e.label for e in meant]}")
    return faults
