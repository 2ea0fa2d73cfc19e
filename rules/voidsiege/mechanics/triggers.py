"""A command's Declaration Trigger and its Resolution Timing."""

from rules.voidsiege.model.battle import Battle, Declared
from rules.voidsiege.model.commands import Command, Timing, Trigger


def valid_after(battle: Battle, original: Declared | None) -> set[Trigger]:
    """The Declaration Triggers that are valid after `original`, or in a normal activation."""
    if original is None:
        return {"activation"}
    valid: set[Trigger] = set()
    if original.unit and any("enemy-command" in command.triggers for command in battle.house_commands.values()):
        valid.add("enemy-command")
    if original.target:
        valid |= {"targeted", "friend-targeted"}
    if original.charge:
        valid.add("enemy-charges")
    if battle.commands[original.command].draws_snap_fire:
        valid.add("enemy-moves")
    return valid


def timing(command: Command, original: Declared) -> Timing:
    """When `command` would resolve as a response. An exception needs the event that it precedes."""
    applies = {
        "default": True,
        "before-original": True,
        "before-attack": bool(original.target),
        "before-shooting": bool(original.target) and not original.charge,
        "before-charge": original.charge,
    }
    return command.timing if applies[command.timing] else "default"
