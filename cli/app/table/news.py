"""The table's notices as news for a player: what each says, and how much it matters."""

from cli.app.popups import Sheet
from cli.app.table.state import News, SeatState
from cli.i18n import _
from cli.words.notices import tell_notice_at
from cli.words.reactions import REACTIONS
from cli.words.text import Text
from iota_net.status import Event, Notice

SENT_AWAY = (Event.REMOVED, Event.REPLACED, Event.LEFT_OUT, Event.TABLE_CLOSED)
_URGENT = (
    *SENT_AWAY,
    Event.FORKED,
    Event.SAVE_FAILED,
    Event.TIME_UP,
    Event.TIME_UP_WITH_CARDS,
    Event.GAVE_WAY,
    Event.OVERTAKEN,
    Event.TOO_LATE,
    Event.REFUSED,
    Event.NO_PERMISSION,
    Event.NOT_GRANTED,
    Event.LOST_SEAT,
    Event.HEAD_START_UNUSED,
    Event.OLDER_PROGRAM,
    Event.NEWER_PROGRAM,
    Event.NEW_KEY,
)


def news_of(seat: SeatState, notice: Notice) -> News:
    status, event = seat.status, notice.event
    told = tell_notice_at(status, notice, is_remote=seat.profile.is_remote)
    sheet = None
    if event is Event.FORKED:  # a line of news would pass unseen on a locked phone
        sheet = Sheet(_("Two versions of the game"), (Text(told),), must_be_read=True)
    reaction = notice.text if event is Event.CHAT and notice.text in REACTIONS else ""
    return News(
        text=told,
        is_urgent=event in _URGENT,
        notice=notice,
        sheet=sheet,
        is_chat=event in (Event.CHAT, Event.EARLIER_CHAT),
        bubble=f"{reaction} {told}".lstrip() if reaction or event is Event.HINTED else "",
        is_own_doing=event in (Event.CHAT, Event.HINTED) and notice.who == seat.session.name,
        is_for_the_absent=event in (Event.CHAT, Event.WANTS_REMATCH) and not reaction,
    )
