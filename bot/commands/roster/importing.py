"""/roster import: units from a file, or from text pasted into a form."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import PurePath
from typing import Annotated, Any

from pydantic import Field, InstanceOf, Json

from bot.commands import uploads
from bot.commands.framework import BUTTON_ONLY, SUGGESTED, Call, Command, OneOf, Options, Word
from bot.commands.roster import destination
from bot.commands.roster.destination import Destination
from bot.messages import Form, Message, Press
from bot.services.players import saved_rosters
from bot.services.workers import pool
from engine.common.answers import Suggestion
from engine.common.language import later, tr
from engine.common.names import MAX_NAME
from engine.common.refusal import Refusal
from engine.parts.rosters import Hints, Roster, Unclear
from engine.uploads.user_files import PASTED, Upload
from rules import RULESETS

_BOXES, _BOX = 5, 4000
"""The most that a Discord form holds."""

UnitKind = Annotated[Word, OneOf([kind for ruleset in RULESETS.values() for kind in ruleset.rosters.kinds()])]


class Import(Options):
    file: InstanceOf[Upload] | None = Field(
        None, description=later("A roster or character sheet; leave out to paste one")
    )
    kind: UnitKind | None = Field(None, description=later("Nechronica: what a sheet is, if I should not guess"))
    number: int | None = Field(None, description=later("Nechronica: a Legion's members, or copies of another pawn"))
    threat: int | None = Field(None, description=later("Nechronica: a pawn's Threat"))
    at: Annotated[Word | None, SUGGESTED] = Field(None, description=later("Where its units start"))
    encoding: uploads.Encoding = None
    text: Annotated[str | None, BUTTON_ONLY] = None


async def import_(call: Call, options: Import) -> Message | Form:
    here = await destination.look(call)
    if options.file:
        upload, save_as = options.file, PurePath(options.file.name).stem[:MAX_NAME]
    elif options.text is not None:
        upload, save_as = _pasted(options.text), ""
    else:
        given = {option: str(value) for option, value in options.model_dump(exclude_none=True).items()}
        press = _press(call, "roster import", given)
        return Form(tr("Import"), tr("Paste a roster or character sheet"), press, "text", max_length=_BOX, boxes=_BOXES)
    try:
        roster = await pool.run(pool.RULES, here.ruleset.rosters.read, upload, _hints(here, options))
    except Unclear as question:
        question.readings = {label: _placed(here, each, options.at) for label, each in question.readings.items()}
        return _ask(call, here, question, save_as)
    return await destination.bring(
        call, lambda here, seat: _placed(here, roster, options.at), saved_rosters.LATEST, save_as
    )


def _placed(here: Destination, roster: Roster, at: str | None) -> Roster:
    return here.ruleset.rosters.placed(roster, at) if at else roster


async def complete_place(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    here = await destination.look(call)
    return here.ruleset.rosters.suggest_addition(here.state, here.seat, option)


def _pasted(text: str) -> Upload:
    if not text.strip():
        raise Refusal(tr("Nothing was pasted."))
    if text.lstrip().startswith("{"):
        # JSON needs no line breaks, and the one between two boxes may fall inside a string.
        text = "".join(text.split("\n"))
    return Upload(tr(PASTED), text.encode(errors="replace"))


def _hints(here: Destination, options: Import) -> Hints:
    is_referee = here.seat is not None and here.seat == here.ruleset.referee
    return Hints(options.kind, options.number, options.threat, referee=is_referee, taken=here.units)


def _press(call: Call, command: str, args: dict[str, str]) -> Press:
    return Press(command=command, args=args, game=call.loaded.id if call.loaded else None)


def _ask(call: Call, here: Destination, question: Unclear, save_as: str) -> Message:
    """Each button holds its reading whole, so the file need not be kept."""
    answers = {}
    for label, roster in question.readings.items():
        args = {"ruleset": here.ruleset.name, "roster": json.dumps(asdict(roster)), "save_as": save_as}
        answers[label] = _press(call, "roster reading", args)
    return uploads.question_with(question.reason, answers)


class Reading(Options):
    ruleset: Word
    roster: Json[Roster]
    save_as: str = ""


async def take_reading(call: Call, options: Reading) -> Message:
    if (await destination.look(call)).ruleset.name != options.ruleset:
        raise Refusal(tr("That question was about a roster for another game. Import the file again."))
    return await destination.bring(call, lambda here, seat: options.roster, saved_rosters.LATEST, options.save_as)


COMMANDS: list[Command[Any]] = [
    Command(
        "roster import", later("Bring units from a file, or paste them"), Import, import_, complete_place, anywhere=True
    ),
    Command("roster reading", later("Say what an unclear file is"), Reading, take_reading, slash=False),
]
