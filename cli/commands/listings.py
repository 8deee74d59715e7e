"""`iota tables` and `iota games`."""

from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from cli.commands.event_loop import run_until_stopped
from cli.commands.progress_bar import ProgressBar
from cli.context import Context
from cli.failure import Failure
from cli.games.game_json import match_json
from cli.i18n import _
from cli.parsing.text import LONGEST_LINE, read_answer
from cli.people.matches import SavedMatch, by_match
from cli.words.listings import iso_date, match_facts, save_facts, table_line, tell_unreadable, when
from cli.words.problems import tell_problem
from iota_net.errors import Problem, TableError
from iota_net.storage.saves import SavedGame, as_file, each_save, read_save, saves_of
from iota_net.storage.store import delete_file, delete_game
from iota_net.table.events import Found
from iota_net.transport.discovery import find_tables


def tables(args: Namespace, context: Context) -> None:
    async def search() -> None:
        found = await find_tables()
        if args.json:
            context.terminal.say_json([_table_json(table) for table in found])
        elif found:
            context.terminal.say(*(table_line(*each) for each in found))
        else:
            context.terminal.say(tell_problem(TableError(Problem.NOT_FOUND)))

    run_until_stopped(search())


def _table_json(table: Found) -> dict[str, object]:
    beacon = table.beacon
    return {
        "host": beacon.host,
        "address": table.address.ip,
        "port": table.address.port,
        "needs_code": beacon.needs_code,
        "players": beacon.players,
        "started": beacon.started,
    }


def games(args: Namespace, context: Context) -> None:
    if args.delete is not None:
        _delete(args.delete, context)
        return
    with ProgressBar(context.terminal) as bar:
        found = list(each_save(context.home, progress=bar.show))
    saves = [each for each in found if isinstance(each, SavedGame)]
    for each in found:
        if fault := each if isinstance(each, TableError) else each.fault:
            context.warn_of(fault)
    if args.json:
        context.terminal.say_json([_save_json(save) for save in saves])
    elif saves:
        context.terminal.say(*_lines(saves))
    elif not found:
        context.terminal.say(tell_problem(TableError(Problem.NO_GAMES)))


def _lines(saves: list[SavedGame]) -> Iterator[str]:
    for each in by_match(saves):
        if isinstance(each, SavedMatch):
            yield match_facts(each)
            yield from (f"  {_line(save)}" for save in each.games)
        else:
            yield _line(each)


def _line(save: SavedGame) -> str:
    return f"{save.id}  {when(save.date)}  {save_facts(save.summary)}"


def _save_json(save: SavedGame) -> dict[str, object]:
    match, result = save.summary.match, save.summary.result
    return {
        "id": save.id,
        "path": save.file,
        "player": save.summary.player,
        "finished": save.summary.is_over,
        "date": iso_date(save.date),
        "players": [each.name for each in save.summary.shown_players],
        "scores": result.scores,
        "winners": result.winners,
        "resigned": [seat for seat, each in enumerate(result.placings) if each.has_resigned],
        "match": match and {"id": match.id, **match_json(match)},
    }


def _delete(game: str, context: Context) -> None:
    home, terminal, path = context.home, context.terminal, as_file(game)
    if path and path.parent.resolve() != home.games.resolve():
        sentence = _("{file} is not in the folder of saved games: delete it like any other file.")
        raise Failure(sentence.format(file=path))
    try:
        saves = saves_of(home, read_save(path).id if path else game)
        facts, delete = save_facts(saves[0].summary), partial(_delete_with_copies, context, saves)
    except TableError as error:
        if error.problem is Problem.NO_SUCH_GAME:
            raise
        facts, delete = tell_unreadable([error]), partial(delete_file, Path(error.detail))
    terminal.say(facts, f"{_('Delete this game for good?')} {_('Type yes or no.')}")
    if not read_answer(str(next(terminal.lines(LONGEST_LINE), ""))):
        raise Failure(_("Nothing was deleted."))
    delete()
    terminal.say(_("The game is deleted."))


def _delete_with_copies(context: Context, saves: list[SavedGame]) -> None:
    delete_game(context.home, saves)
    context.delete_guests_copies(saves[0].id)
