"""What someone can do at a table that has no seat for them."""

from collections.abc import Sequence

from cli.i18n import N_
from cli.screen.console import Console
from cli.screen.form import Form, Row
from cli.seat.joining import JoinRequest
from cli.words.problems import tell_problem
from iota_net.table.finding.destination import NoSeat


class OffersForm(Form):
    heading = N_("Join a table")

    def __init__(self, console: Console, request: JoinRequest, error: NoSeat) -> None:
        super().__init__(console)
        self._offers = request.offers(error, console.context.settings.player)
        self._about = tell_problem(error, in_menu=True)

    def rows(self) -> Sequence[Row]:
        return [
            Row(label, self._about, self.finishing(each)) for label, each in self._offers.items()
        ]


async def choose_offer(console: Console, request: JoinRequest, error: NoSeat) -> JoinRequest | None:
    chosen: JoinRequest | None = await console.show(OffersForm(console, request, error))
    return chosen
