"""`iota play`, `host`, `join` and `resume`: get a session, and sit down at its table."""

from argparse import Namespace
from collections.abc import Awaitable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from cli.app.join.flow import join_and_sit
from cli.app.join.request import JoinRequest
from cli.app.table.options import players_under, table_options
from cli.app.table.table import sit_at
from cli.app.ways_in import Way
from cli.commands.event_loop import run_until_stopped
from cli.commands.front_ends import is_plain, run_flow, show
from cli.context import Context
from cli.failure import WrongUsage
from cli.i18n import _
from cli.parsing.join_line import read_target
from cli.people.auto_level import AUTO, auto_level
from cli.words.players import player_names, tell_auto
from engine import MIN_PLAYERS
from iota_net import limits
from iota_net.codes import new_code
from iota_net.opening import host_table, play_locally, resume_game
from iota_net.protocol.charter import Terms
from iota_net.protocol.guides import GuideLimit
from iota_net.session import BotOptions, Session
from iota_net.table.new_game import TableOptions
from iota_net.text import free_name, name_key


def play(args: Namespace, context: Context) -> None:
    names = args.players or [_remember_name(args, context)]
    bots = args.bots or ([] if len(names) > 1 or args.duplicate else ["medium"])
    _check_size(args, len(names) + len(bots))
    if args.duplicate and len(names) > 1:
        if args.turn_time:
            raise WrongUsage(_("People who answer at one keyboard cannot share a clock."))
        args.turn_time = 0
    if any(free_name(name, names[:n]) != name for n, name in enumerate(names)):
        raise WrongUsage(_("Give each player a different name."))
    options = _options(args, context, names, bots)
    seated = players_under(options, names)
    if not {*map(name_key, options.head_starts)} <= {name_key(p.name) for p in seated}:
        sentence = _("A head start is for one of these: {names}.")
        raise WrongUsage(sentence.format(names=", ".join(player_names(seated))))
    _run(args, context, play_locally(context.home, names, options, _bot_options(args, context)))


def host(args: Namespace, context: Context) -> None:
    bots, seats = args.bots or [], args.seats
    taken = len(bots) if args.watch else 1 + len(bots)
    if seats:
        _check_size(args, seats)
    if args.duplicate and args.cover_after is not None:
        raise WrongUsage(_("Nobody is covered when all play at once: leave out --cover-after."))
    if taken > Terms(seats=seats, duplicate=args.duplicate).capacity:
        raise WrongUsage(_("There are too few seats for you and that many bots."))
    if not seats and args.autoplay and is_plain(args, context):  # nobody is there to start it
        seats = max(MIN_PLAYERS, taken)
    cover_after = None if args.cover_after is None else max(args.cover_after, limits.TICK)
    terms = {"seats": seats, "cover_after": cover_after}
    code, name = "" if args.open else args.code or new_code(), _remember_name(args, context)
    options, playing = _options(args, context, [name], bots, **terms), _bot_options(args, context)
    opening = host_table(
        context.home, name, options, playing, code=code, port=args.port, watch=args.watch
    )
    asked = ((Way.WEB, args.web, args.web_port), (Way.SSH, args.ssh, args.ssh_port))
    ways = {way: port for way, is_on, port in asked if is_on or port is not None}
    _run(args, context, opening, ways=ways)


def join(args: Namespace, context: Context) -> None:
    request = JoinRequest(
        target=read_target(args.where),
        watch=args.watch,
        any_name=args.name is None,
        bots=_bot_options(args, context),
        take=args.take,
        next_game=args.next,
    )
    _remember_name(args, context)
    run_flow(args, context, partial(join_and_sit, request=request))


def resume(args: Namespace, context: Context) -> None:
    async def reopen() -> Session:
        bots = _bot_options(args, context)
        session = await resume_game(
            context.home, bots, args.game, context.warn_of, context.tables_with_guests()
        )
        sentence = _("Continuing game {id} as {name}.")
        context.terminal.say(sentence.format(id=session.status.game_id, name=session.name))
        return session

    _run(args, context, reopen())


def _run(
    args: Namespace,
    context: Context,
    opening: Awaitable[Session],
    ways: Mapping[Way, int | None] = {},
) -> None:
    async def sit() -> None:
        await show(args, context, partial(sit_at, session=await opening, ways=ways))

    run_until_stopped(sit())


def _check_size(args: Namespace, players: int) -> None:
    if players in Terms(duplicate=args.duplicate).sizes:
        return
    if args.duplicate:
        raise WrongUsage(_("When all play at once, a game has 1 to 16 players, bots included."))
    limit = _("A game has two to four players, bots included.")
    raise WrongUsage(f"{limit} {_('With --duplicate it has 1 to 16.')}")


def _remember_name(args: Namespace, context: Context) -> str:
    if args.name:
        was_told = bool(context.settings_file.faults)
        context.settings_file.change(name=args.name)
        if context.settings_file.unsaved and not was_told:
            context.terminal.warn(context.settings_file.unsaved)
    return context.settings.player


def _options(
    args: Namespace, context: Context, names: Sequence[str], bots: Sequence[str], **more: Any
) -> TableOptions:
    """In a head start, a bot may be called what the screen calls it."""
    if len(args.head_start) > limits.MAX_HEAD_STARTS:
        raise WrongUsage(_("Give at most {n} head starts.").format(n=limits.MAX_HEAD_STARTS))
    usual_clock = limits.ROUND_TIME if args.duplicate else None
    terms = Terms(
        rules=args.rules,
        short=args.short,
        match=args.match,
        duplicate=args.duplicate,
        turn_time=usual_clock if args.turn_time is None else args.turn_time or None,
        hints=not args.no_hints,
        undo=not args.no_undo,
        **more,
    )
    limit = GuideLimit(args.guide_limit)
    options = table_options(context, names[0], terms, bots, seed=args.seed, guide_limit=limit)
    if options.auto_level:
        context.terminal.say(tell_auto(options.auto_level))
    seated = players_under(options, [] if getattr(args, "watch", False) else names)
    own = {name_key(shown): p.name for shown, p in zip(player_names(seated), seated, strict=True)}
    return replace(options, head_starts={own.get(name_key(n), n): v for n, v in args.head_start})


def _bot_options(args: Namespace, context: Context) -> BotOptions:
    level, settings = args.autoplay, context.settings
    if level == AUTO:
        rules = getattr(args, "rules", settings.rules)
        level = auto_level(context.home, settings.player, rules, context.guide)
        context.terminal.say(tell_auto(level))
    return BotOptions(level, args.pace)
