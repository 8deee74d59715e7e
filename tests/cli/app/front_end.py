"""A front end that draws nothing, and keeps whatever it is given."""

from cli.app.front_end import FrontEnd


class Recorder(FrontEnd):
    def __init__(self, profile):
        super().__init__(profile)
        self.popup, self.told = None, []

    def _open(self, popup):
        self.popup = popup

    choose = ask = confirm = read = _open

    def tell(self, line):
        self.told.append(line.text)

    def say_at_exit(self, lines):
        self.told += lines

    def _ignore(self, *_activity):
        pass

    refresh = _begin = _end = _ignore


def take(activity, id, words=""):
    next(offer for offer in activity.view.offers if offer.id == id).take(words)
