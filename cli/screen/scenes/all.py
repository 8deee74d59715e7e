"""The scene for each kind of activity."""

from typing import Any

from cli.app.form import Form
from cli.app.front_end import Activity
from cli.app.practice.calendar import Calendar
from cli.app.practice.exercise import Exercise
from cli.app.review.replay import Replay
from cli.app.standings.record import RecordForm
from cli.app.standings.standings import Standings
from cli.app.table.table import Table
from cli.app.waiting import Waiting
from cli.screen.console import Console
from cli.screen.scene import Scene
from cli.screen.scenes.calendar import CalendarScene
from cli.screen.scenes.exercise import ExerciseScene
from cli.screen.scenes.form import FormScene
from cli.screen.scenes.replay import ReplayScene
from cli.screen.scenes.standings import RecordScene, StandingsScene
from cli.screen.scenes.table import TableScene
from cli.screen.scenes.waiting import WaitingScene


def scene_for(console: Console, activity: Activity[Any]) -> Scene:
    match activity:
        case Table():
            return TableScene(console, activity)
        case Exercise():
            return ExerciseScene(console, activity)
        case Replay():
            return ReplayScene(console, activity)
        case Calendar():
            return CalendarScene(activity)
        case Standings():
            return StandingsScene(activity)
        case RecordForm():
            return RecordScene(activity)
        case Form():
            return FormScene(console, activity)
        case Waiting():
            return WaitingScene(activity)
    raise TypeError(activity)
