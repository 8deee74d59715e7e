"""Finding out who has logged in, line by line, before they get a console.

Each function raises `Failure` with the reason why they cannot come, or with none if they give up.
"""

import asyncio

from cli.failure import Failure, WrongUsage
from cli.guests.device_requests import REFUSALS, DeviceRequest, Verdict
from cli.guests.parting import REASONS
from cli.guests.recognition import Recognition
from cli.guests.ssh.channel import Channel
from cli.guests.visits import Visits
from cli.i18n import _
from cli.parsing.text import read_answer, read_name
from iota_net.storage.people import Person


async def ask_for_name(channel: Channel) -> str:
    while True:
        line = await _ask(channel, _("What is your name? Next time, type it in place of NAME."))
        try:
            return read_name(line)
        except WrongUsage as error:
            channel.say(str(error))


async def identify(
    channel: Channel, recognition: Recognition, visits: Visits, device: str, address: str, name: str
) -> Person:
    """Finds out whose a device is, when this computer does not know it."""
    for namesake in recognition.namesakes(name):
        if await _is_so(channel, _("Are you the {name} who is known here?").format(name=namesake)):
            come: Person | DeviceRequest = recognition.come_as(device, address, namesake)
            break
    else:
        if ending := visits.why_no_room(None):
            raise Failure(_(REASONS[ending]))
        come = recognition.come_as_new(device, address, name)
    if isinstance(come, Person):
        return come
    channel.say(come.tell_wait(visits.table.name))
    try:
        verdict = await asyncio.shield(come.verdict)
    finally:
        recognition.requests.settle(come, Verdict.LAPSED)  # if they have hung up meanwhile
    if verdict is not Verdict.YES or (person := recognition.person_on(device)) is None:
        raise Failure(_(REFUSALS.get(verdict, REFUSALS[Verdict.NO])))
    return person


async def _is_so(channel: Channel, question: str) -> bool:
    while True:
        answer = read_answer((await _ask(channel, f"{question} {_('Type yes or no.')}")).strip())
        if answer is not None:
            return answer


async def _ask(channel: Channel, question: str) -> str:
    await asyncio.sleep(0)  # a pasted flood of lines must not hold the table up
    channel.say(question)
    if (line := await channel.read_line()) is None:
        raise Failure("")
    return line
