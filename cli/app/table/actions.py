"""Everything that is offered at a table, in the order in which it is shown.

An action that is added here appears in every front end, and needs no change to any.
"""

from cli.app.offers import Group
from cli.app.popups import Confirmation
from cli.app.table import detours, guests, leaving, needs, next_game, playing, rights, seats, sheets
from cli.app.table.action import Action
from cli.app.table.needs import IN_PLAY, Need
from cli.app.table.state import SeatState
from cli.app.ways_in import Way
from cli.i18n import N_, _
from cli.parsing.text import read_chat
from cli.words.matches import tell_next_game
from cli.words.players import level_choices, numbered_level_choices
from iota_net.protocol.messages import Say, Start
from iota_net.status import Link
from iota_net.table import events
from iota_net.transport.interfaces import own_ips


def _is_on_network(seat: SeatState) -> bool:
    return seat.status.link is not Link.LOCAL


def _is_in_lobby(seat: SeatState) -> bool:
    return seat.status.view is None


def _before_shutting(seat: SeatState, way: Way, label: str) -> Confirmation | None:
    warning = leaving.guests_warning(seat, way)
    return Confirmation(label, warning, label) if warning else None


def _is_open(seat: SeatState, way: Way) -> bool:
    return guests.can_let_in(seat) and way in seat.ways_in.opened


def _is_shut(seat: SeatState, way: Way) -> bool:
    return guests.can_let_in(seat) and way not in seat.ways_in.opened


_ALL = (
    Action(
        id="yes",
        label=N_("agree"),
        words="yes y да д",
        usage=N_("yes: agree to a question"),
        group=Group.ANSWER,
        needs=(needs.QUESTION,),
        effect=lambda seat, _words: playing.answer(seat, yes=True),
        is_leading=True,
    ),
    Action(
        id="no",
        label=N_("refuse"),
        words="no n нет н",
        usage=N_("no: refuse it"),
        group=Group.ANSWER,
        needs=(needs.QUESTION,),
        effect=lambda seat, _words: playing.answer(seat, yes=False),
    ),
    Action(
        id="show-hand",
        label=N_("show my hand"),
        group=Group.TURN,
        needs=needs.MOVE,
        effect=playing.show_hand,
        offered=lambda seat: seat.is_curtained,
        is_leading=True,
    ),
    Action(
        id="hint",
        label=N_("hint"),
        words="hint подсказка",
        usage=N_("hint: the best move"),
        group=Group.TURN,
        needs=(*needs.MOVE, needs.HINTS),
        effect=playing.hint,
        offered=lambda seat: not (seat.is_curtained or seat.session.bots.autoplay),
    ),
    Action(
        id="cover",
        label=N_("let a bot play"),
        words="cover замена",
        usage=N_("cover Anna: a bot plays while she is away"),
        needs=(
            *needs.SEE_BOARD,
            needs.MORE_TO_PLAY,
            needs.MAY_COVER,
            needs.HOST,
            Need(seats.away, needs.NOBODY_AWAY),
        ),
        effect=seats.cover,
        heading=N_("Let a bot play for"),
        choices=seats.coverable,
        advice=seats.cover_advice,
    ),
    Action(
        id="take-back",
        label=N_("take back turn"),
        words="undo отмена",
        usage=N_("undo: take your last turn back"),
        group=Group.TURN,
        needs=(*IN_PLAY, needs.PLAYER, needs.TAKE_BACKS, needs.NOT_ASKING),
        effect=lambda seat, _words: events.AskToTakeBack(),
        offered_from=(needs.STARTED, needs.UNFINISHED, needs.PLAYER),
        prominent=lambda seat: seat.status.can_take_back,
        is_final=True,
    ),
    Action(
        id="rematch",
        label=N_("rematch"),
        words="rematch реванш",
        usage=N_("rematch: play again"),
        needs=(needs.STARTED, needs.FINISHED, needs.HAS_PLAYED),
        effect=next_game.rematch,
        offered=lambda seat: not (seat.status.asked_for_rematch or seat.status.match_goes_on),
        is_leading=True,
    ),
    Action(
        id="next-game",
        label=N_("next game"),
        needs=(needs.FINISHED, needs.HAS_PLAYED),
        effect=next_game.rematch,
        offered=lambda seat: seat.status.match_goes_on and not seat.status.asked_for_rematch,
        is_leading=True,
    ),
    Action(
        id="start",
        label=N_("start"),
        words="start старт",
        usage=N_("start: begin the game, if you run the table"),
        needs=(*needs.RUN_THE_TABLE, needs.BETWEEN_GAMES, needs.TWO_PLAYERS),
        effect=lambda seat, _words: Start(),
        offered=_is_in_lobby,
        is_leading=True,
    ),
    Action(
        id="start-now",
        label=N_("start without the rest"),
        needs=(*needs.RUN_THE_TABLE, needs.FINISHED, needs.TWO_PLAYERS),
        effect=lambda seat, _words: Start(),
        offered=lambda seat: seat.status.asked_for_rematch or seat.status.is_watching,
    ),
    Action(
        id="add-bot",
        label=N_("add a bot"),
        words="bot бот",
        usage=N_("bot easy: add a bot, if you run the table"),
        needs=(*needs.RUN_THE_TABLE, needs.FREE_SEAT),
        effect=next_game.add_bot,
        prominent=_is_in_lobby,
        heading=N_("Add a bot"),
        choices=lambda status: level_choices(),
        more_choices=(N_("By level, 1 to 12…"), numbered_level_choices),
    ),
    Action(
        id="head-start",
        label=N_("head start"),
        words="ahead фора",
        usage=N_("ahead Anna 100: a head start, if you run the table"),
        needs=(*needs.RUN_THE_TABLE, needs.BETWEEN_GAMES),
        effect=next_game.head_start,
        prominent=_is_in_lobby,
        heading=N_("A head start for"),
        choices=next_game.next_players,
        prompt=N_("Points:"),
        advice=next_game.head_start_advice,
    ),
    Action(
        id="change",
        label=N_("change the game"),
        words="change изменить",
        usage=N_(
            "change match: before a game, or single, short, full, yotta, classic, or 2 to 4 seats"
        ),
        needs=(*needs.RUN_THE_TABLE, needs.BETWEEN_GAMES),
        effect=next_game.change,
        prominent=lambda seat: seat.status.is_over and not seat.status.match_goes_on,
        heading=N_("Change it to"),
        choices=next_game.changes,
        advice=lambda seat, _words: tell_next_game(seat.status),
    ),
    Action(
        id="rename",
        label=N_("your name"),
        words="name имя",
        usage=N_("name Anna: change your name before the game"),
        needs=(needs.LOBBY, needs.HOST),
        effect=next_game.rename,
        offered_from=(needs.LOBBY,),
        prompt=N_("Name:"),
    ),
    Action(
        id="web",
        label=N_("page for phones"),
        words="web страница",
        usage=N_("web: let phones come to a page, and show its link"),
        effect=guests.show_page,
        offered=lambda seat: _is_shut(seat, Way.WEB),
        prominent=_is_in_lobby,
        group=Group.GUESTS,
    ),
    Action(
        id="web-off",
        label=N_("page off"),
        words="noweb безстраницы",
        usage=N_("noweb: turn that page off"),
        effect=guests.shut_page,
        offered=lambda seat: _is_open(seat, Way.WEB),
        prominent=lambda seat: False,
        confirmation=lambda seat: _before_shutting(seat, Way.WEB, _("page off")),
        group=Group.GUESTS,
    ),
    Action(
        id="next-address",
        label=N_("next address"),
        words="address адрес",
        usage=N_("address: put this computer's next address in the link"),
        effect=guests.next_address,
        offered=lambda seat: any(_is_open(seat, way) for way in Way) and len(own_ips()) > 1,
        prominent=_is_in_lobby,
        group=Group.GUESTS,
    ),
    Action(
        id="ssh",
        label=N_("ssh"),
        words="ssh",
        usage=N_("ssh: let guests come by ssh, or stop that"),
        effect=lambda seat, _words: guests.switch(seat, Way.SSH),
        offered=lambda seat: _is_shut(seat, Way.SSH),
        prominent=_is_in_lobby,
        confirmation=lambda seat: _before_shutting(seat, Way.SSH, _("ssh off")),
        group=Group.GUESTS,
    ),
    Action(
        id="ssh-off",
        label=N_("ssh off"),
        effect=lambda seat, _words: guests.switch(seat, Way.SSH),
        offered=lambda seat: _is_open(seat, Way.SSH),
        prominent=lambda seat: False,
        confirmation=lambda seat: _before_shutting(seat, Way.SSH, _("ssh off")),
        group=Group.GUESTS,
    ),
    Action(
        id="take-seat",
        label=N_("take a seat"),
        words="take занять",
        usage=N_("take Anna: ask for her seat, if you watch"),
        needs=(
            needs.NOT_RESIGNED,
            needs.SPECTATOR,
            *needs.SEE_BOARD,
            needs.NOT_ASKING,
            Need(seats.takeable, needs.NO_SEAT_TO_TAKE),
        ),
        effect=seats.take_seat,
        heading=N_("Ask for a seat"),
        choices=seats.takeable,
    ),
    Action(
        id="play-next",
        label=N_("play next"),
        words="next следующая дальше",
        usage=N_("next: play the next game, if you watch"),
        needs=(needs.ONLOOKER,),
        effect=lambda seat, _words: events.WantNextGame(),
        offered=lambda seat: (
            not seat.status.wants_next and not (seat.status.is_over and seat.status.has_resigned)
        ),
    ),
    Action(
        id="chat",
        label=N_("chat"),
        words="say чат",
        usage=N_("say hello: chat"),
        needs=(needs.HOST,),
        effect=lambda seat, words: Say(read_chat(words)),
        offered=_is_on_network,
        offered_from=(),
        prompt=N_("Say:"),
        group=Group.CHAT,
    ),
    Action(
        id="remove",
        label=N_("remove"),
        words="remove убрать",
        usage=N_("remove Anna: send her away, if you run the table"),
        needs=(*needs.RUN_THE_TABLE, Need(rights.removable, needs.NOBODY_TO_REMOVE)),
        effect=rights.remove,
        prominent=_is_in_lobby,
        heading=N_("Remove from the table"),
        choices=rights.removable,
    ),
    Action(
        id="readmit",
        label=N_("let back in"),
        words="readmit вернуть",
        usage=N_("readmit Anna: undo her removal, if you run the table"),
        needs=(*needs.RUN_THE_TABLE, Need(rights.removed, N_("Nobody has been removed."))),
        effect=rights.readmit,
        prominent=_is_in_lobby,
        heading=N_("Let back in"),
        choices=rights.removed,
    ),
    Action(
        id="deputy",
        label=N_("choose a deputy"),
        words="deputy помощник",
        usage=N_("deputy Anna: let her run the table too, if you opened it"),
        needs=(
            needs.AT_TABLE,
            needs.OPENER,
            Need(rights.could_be_deputies, N_("Nobody else is here to run the table.")),
        ),
        effect=rights.appoint_deputy,
        offered=_is_on_network,
        prominent=lambda seat: False,
        heading=N_("Who else may run the table"),
        choices=rights.could_be_deputies,
    ),
    Action(
        id="no-deputy",
        label=N_("dismiss a deputy"),
        words="nodeputy безпомощника",
        usage=N_("nodeputy Anna: take that right back"),
        needs=(needs.AT_TABLE, needs.OPENER, Need(rights.deputies, N_("You have no deputy."))),
        effect=rights.dismiss_deputy,
        prominent=lambda seat: False,
        heading=N_("Who may run the table no longer"),
        choices=rights.deputies,
    ),
    Action(
        id="home",
        label=N_("home"),
        words="home главная домой",
        usage=N_("home: your own menu, if you are a guest here"),
        group=Group.LOOK,
        effect=detours.home,
        offered=lambda seat: seat.home and not seat.is_on_the_clock,
        prominent=lambda seat: _is_in_lobby(seat) or seat.status.is_watching,
        is_often_wanted=True,
    ),
    Action(
        id="learn",
        label=N_("learn"),
        words="learn обучение",
        usage=N_("learn: the tutorial"),
        group=Group.LOOK,
        effect=detours.learn,
        offered=lambda seat: not seat.is_on_the_clock,
        prominent=_is_in_lobby,
    ),
    Action(
        id="review",
        label=N_("review"),
        words="review разбор",
        usage=N_("review: each turn beside the best one, after the game"),
        group=Group.LOOK,
        needs=(needs.STARTED, needs.FINISHED),
        effect=detours.review,
    ),
    Action(
        id="unseen",
        label=N_("unseen"),
        words="unseen остаток",
        usage=N_("unseen: the cards you have not seen"),
        group=Group.LOOK,
        needs=needs.SEE_HAND,
        effect=lambda seat, _words: sheets.unseen(seat),
        offered=lambda seat: not seat.is_curtained,
        prominent=lambda seat: not seat.status.is_over,
    ),
    Action(
        id="moves",
        label=N_("moves"),
        words="moves ходы",
        usage=N_("moves: the moves so far"),
        group=Group.LOOK,
        needs=needs.SEE_BOARD,
        effect=lambda seat, _words: sheets.moves(seat),
        prominent=lambda seat: not seat.status.is_over,
    ),
    Action(
        id="table",
        label=N_("table and chat log"),
        group=Group.LOOK,
        effect=lambda seat, _words: sheets.the_table(seat),
        offered=_is_on_network,
        prominent=lambda seat: False,
    ),
    Action(
        id="standings",
        label=N_("standings"),
        words="standings таблица",
        usage=N_("standings: how the people of this table rank, by the games saved here"),
        group=Group.LOOK,
        effect=detours.standings,
        prominent=lambda seat: False,
        is_often_wanted=True,
    ),
    Action(
        id="rules",
        label=N_("rules"),
        words="rules правила",
        usage=N_("rules: the rules"),
        group=Group.LOOK,
        effect=lambda seat, _words: sheets.rules(seat),
        prominent=lambda seat: False,
        is_often_wanted=True,
    ),
    Action(
        id="settings",
        label=N_("settings"),
        words="settings настройки",
        usage=N_("settings: your settings"),
        group=Group.LOOK,
        effect=detours.settings,
        prominent=lambda seat: False,
    ),
    Action(
        id="resign",
        label=N_("resign"),
        words="resign сдаться",
        usage=N_("resign: give this game up"),
        group=Group.LEAVE,
        needs=(*IN_PLAY, needs.PLAYER, needs.HAND_IS_MINE),
        effect=lambda seat, _words: events.WantToResign(),
        offered_from=(needs.STARTED, needs.UNFINISHED, needs.PLAYER),
        prominent=lambda seat: False,
        confirmation=leaving.before_resigning,
    ),
    Action(
        id="quit",
        label=N_("quit"),
        words="quit exit выход",
        usage=N_("quit: save and leave"),
        group=Group.LEAVE,
        effect=leaving.quit_table,
        confirmation=leaving.before_quitting,
        instead="resign",
    ),
)
ACTIONS = {action.id: action for action in _ALL}
