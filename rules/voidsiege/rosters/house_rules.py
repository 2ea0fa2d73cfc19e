"""A table's own commands and terrain, from a TOML file."""

from typing import Any, Self

from pydantic import Field, model_validator

from engine.common.names import Name
from engine.common.refusal import Refusal
from engine.uploads.user_files import Upload, UserTable, admit, validate
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.commands import Command, Restrictions, Timing, Trigger, Window
from rules.voidsiege.model.correction_events import Amended
from rules.voidsiege.model.terrain import Piece
from rules.voidsiege.model.words import find, tr

RULE = "vs.gap.house-commands"
MAX_COMMANDS, MAX_TERRAIN = 20, 30


class Change(UserTable):
    """What is left out stays as it was."""

    name: Name
    triggers: list[Trigger] = Field(["activation"], min_length=1)
    timing: Timing = "default"
    window: Window = "as-original"
    restrictions: list[Name] | Restrictions = []
    move: float = Field(0, ge=0, le=10)
    attack: str | None = None
    stops_at_cover: bool = False
    draws_snap_fire: bool = False
    carries_charge: bool = False
    while_engaged: bool = False


class HouseFile(UserTable):
    commands: list[Change] = Field([], max_length=MAX_COMMANDS)
    terrain: list[Piece] = Field([], max_length=MAX_TERRAIN)

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.commands or self.terrain):
            raise ValueError(tr("it has neither [[commands]] nor [[terrain]]"))
        return self


def read(upload: Upload) -> dict[str, Any]:
    return admit(HouseFile, upload.toml(), upload.name).model_dump(mode="json", exclude_unset=True)


def amend(battle: Battle, content: dict[str, Any]) -> Amended:
    house = validate(HouseFile, content, tr("The file"))
    changed = {}
    for change in house.commands:
        command = _merged(battle, change)
        battle.house_commands[command.name] = command
        changed[command.name] = change.model_dump(exclude_unset=True, exclude={"name"})
    if len(battle.house_commands) > MAX_COMMANDS:
        raise Refusal(tr("A table can change or add {max_commands} commands at most.", max_commands=MAX_COMMANDS))
    if house.terrain:
        battle.terrain = house.terrain
        battle.settings.terrain = False
    return Amended(commands=changed, terrain=[piece.name for piece in house.terrain], rule=RULE)


def _merged(battle: Battle, change: Change) -> Command:
    name, given = find(change.name, battle.commands), change.model_dump(exclude_unset=True, exclude={"name"})
    if name and not battle.commands[name].needs_unit:
        raise Refusal(tr("{name} cannot be changed: a lapsed activation depends on it.", name=name))
    new = {"name": change.name, "rule": RULE, "triggers": ["activation"]}
    keys = (battle.commands[name].model_dump() if name else new) | given
    if not (keys.get("move") or keys.get("attack") or keys.get("effect")):
        keys["effect"] = "players"
    if isinstance(change.restrictions, list) and "restrictions" in given:
        part = next(part for part in ("attack", "effect", "move") if keys.get(part))
        keys["restrictions"] = {part: [find(each, battle.restrictions) or each for each in change.restrictions]}
    ruled = sorted({*keys.get("ruled", []), *given})
    return validate(Command, keys | {"ruling": RULE, "ruled": ruled}, change.name)
