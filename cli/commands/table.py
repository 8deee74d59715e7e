"""`iota play`, `host`, `join` and `resume`: get a session, and hand it to a screen or to plain."""

from argparse import Namespace
from collections.abc import Awaitable, Sequence
from functools import partial
from typing import Any

from cli.commands.event_loop import run_until_stopped
from cli.context import Context
from cli.failure import WrongUsage
from cli.guests.ssh.access import USUAL_PORTS
from cli.i18n import _
from cli.parsing.join_line import read_target
from cli.plain import joining as plain_joining
from cli.plain.game import PlainGame
from cli.plain.lines import Lines
from cli.seat.joining import JoinRequest
from cli.skill.auto_level import AUTO, resolve
from cli.words.table import player_names, tell_auto
from engine import MAX_PLAYERS, MIN_PLAYERS
from iota_net import limits
from iota_net.codes import new_code
from iota_net.opening import host_table, play_locally, resume_game
from iota_net.protocol.charter import LOCAL_KEY, Player, Terms
from iota_net.session import BotOptions, Session
from iota_net.table.new_game import Lobby, TableOptions
from iota_net.text import free_name


def play(args: Namespace, context: Context) -> None:
    names = args.players or [_remember_name(args, context)]
    asked = args.bots or ([] if len(names) > 1 else ["medium"])
    bots = _levels(asked, context, names[0], args.rules)
    if len(names) + len(bots) > MAX_PLAYERS:
        raise WrongUsage(_("A game has two to four players, bots included."))
    if any(free_name(name, names[:n]) != name for n, name in enumerate(names)):
        raise WrongUsage(_("Give each player a different name."))
    seated = _seated(names, bots)
    options = TableOptions(_terms(args), tuple(bots), args.seed, _head_starts(args, seated))
    if not {*map(str.casefold, options.head_starts)} <= {p.name.casefold() for p in seated}:
        sentence = _("A head start is for one of these: {names}.")
        raise WrongUsage(sentence.format(names=", ".join(player_names(seated))))
    _run(args, context, play_locally(context.home, names, options, _bots(args, context, bots)))


def host(args: Namespace, context: Context) -> None:
    bots, seats = tuple(args.bots or ()), args.seats
    if 1 + len(bots) > (seats or MAX_PLAYERS):
        raise WrongUsage(_("There are too few seats for you and that many bots."))
    if (
        not seats and args.autoplay and _is_plain(args, context)
    ):  # nobody is there to start the game
        seats = max(MIN_PLAYERS, 1 + len(bots))
    cover_after = None if args.cover_after is None else max(args.cover_after, limits.TICK)
    terms = _terms(args, seats=seats, turn_time=args.turn_time or None, cover_after=cover_after)
    code = "" if args.open else args.code or new_code()
    name = _remember_name(args, context)
    bots = tuple(_levels(bots, context, name, args.rules))
    options = TableOptions(terms, bots, args.seed, _head_starts(args, _seated([name], bots)))
    opening = host_table(
        context.home, name, options, _bots(args, context, bots), code=code, port=args.port
    )
    ssh_ports = (USUAL_PORTS if args.ssh else ()) if args.ssh_port is None else (args.ssh_port,)
    _run(args, context, opening, ssh_ports=ssh_ports)


def join(args: Namespace, context: Context) -> None:
    request = JoinRequest(
        read_target(args.where),
        args.watch,
        args.name is None,
        _bots(args, context),
        args.take,
        args.next,
    )
    _remember_name(args, context)
    if _is_plain(args, context):
        lines = None if args.autoplay else Lines(context.terminal)
        _run(args, context, plain_joining.join(context, request, lines), lines)
        return

    from cli.screen.console import run_console
    from cli.screen.scenes.join import join_and_sit

    run_until_stopped(run_console(context, partial(join_and_sit, request=request)))


def resume(args: Namespace, context: Context) -> None:
    async def reopen() -> Session:
        session = await resume_game(context.home, _bots(args, context), args.game, context.warn_of)
        sentence = _("Continuing game {id} as {name}.")
        context.terminal.say(sentence.format(id=session.status.game_id, name=session.name))
        return session

    _run(args, context, reopen())


def _run(
    args: Namespace,
    context: Context,
    opening: Awaitable[Session],
    lines: Lines | None = None,
    ssh_ports: tuple[int, ...] = (),
) -> None:
    async def sit() -> None:
        session = await opening
        if _is_plain(args, context):
            source = None if args.autoplay else lines or Lines(context.terminal)
            await PlainGame(session, context, source).run(ssh_ports)
            return

        from cli.screen.console import run_console
        from cli.screen.scenes.table import sit_at

        await run_console(context, lambda console: sit_at(console, session, ssh_ports))

    run_until_stopped(sit())


def _is_plain(args: Namespace, context: Context) -> bool:
    return bool(args.plain) or not context.terminal.screen


def _remember_name(args: Namespace, context: Context) -> str:
    if args.name:
        context.settings_file.change(name=args.name)
        if context.settings_file.unsaved and not context.settings_file.faults:
            context.terminal.warn(context.settings_file.unsaved)
    return context.settings.player


def _terms(args: Namespace, **more: Any) -> Terms:
    return Terms(
        rules=args.rules, short=args.short, hints=not args.no_hints, undo=not args.no_undo, **more
    )


def _levels(levels: Sequence[str], context: Context, name: str, rules: str) -> list[str]:
    chosen = resolve(levels, context.home, name, rules)
    if AUTO in levels:
        context.terminal.say(tell_auto(chosen[levels.index(AUTO)]))
    return chosen


def _seated(names: Sequence[str], bots: Sequence[str]) -> list[Player]:
    people = [Player(name, LOCAL_KEY) for name in names]
    return Lobby(TableOptions(bots=tuple(bots)), people).players


def _head_starts(args: Namespace, seated: Sequence[Player]) -> dict[str, int]:
    """A bot may be called what the screen calls it."""
    shown = map(str.casefold, player_names(seated))
    own_names = dict(zip(shown, (each.name for each in seated), strict=True))
    return {own_names.get(name.casefold(), name): points for name, points in args.head_start}


def _bots(args: Namespace, context: Context, seated: Sequence[str] = ()) -> BotOptions:
    """`seated` are the levels that `--bots` came to."""
    asked = zip(getattr(args, "bots", None) or (), seated, strict=False)
    auto = tuple(level for word, level in asked if word == AUTO)
    rules = getattr(args, "rules", context.settings.rules)
    autoplay = (
        args.autoplay and _levels([args.autoplay], context, context.settings.player, rules)[0]
    )
    return BotOptions(autoplay, args.pace, auto)
