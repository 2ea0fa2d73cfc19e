"""Checking an export: its chain, every die, and if the rules are ours, the whole game again."""

from collections.abc import Mapping

from pydantic import ValidationError

from engine.common.actions import ACTIONS
from engine.common.faults import problem
from engine.common.markup import fingerprint, plural
from engine.common.refusal import Refusal
from engine.game import snapshot
from engine.game.applying import apply
from engine.game.ruleset import AnyRuleset
from engine.log import chain
from engine.log.export import Export
from engine.timing import dice


class Tampered(Exception):
    def __init__(self, entry: int, reason: str) -> None:
        super().__init__(f"Entry {entry} was tampered with: {reason}.")
        self.entry = entry


def read(content: bytes) -> Export:
    try:
        return Export.model_validate_json(content.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        fault = error.errors()[0]
        match fault["loc"]:
            case ("entries", int(index), *rest):
                raise Tampered(index + 1, f"{'.'.join(map(str, rest)) or 'it'} is malformed") from None
            case ():
                raise Refusal("This file is damaged or cut off. Export the game again.") from None
            case _:
                raise Refusal(
                    f"This is not a log that this release can read: {fault['loc'][0]}: {problem(fault)}."
                ) from None


def verify(export: Export, rulesets: Mapping[str, AnyRuleset]) -> list[str]:
    """Check an export, and return a line for each check made. Raise `Tampered` for the first entry at fault."""
    entries, seed, ruleset = export.entries, export.seed, rulesets.get(export.ruleset)
    versions = sorted({entry.rules for entry in entries})
    if seed is not None and dice.commitment(seed) != export.commitment:
        raise Refusal("The seed does not match the seal that was posted at the start: one of them was tampered with.")
    replayable = ruleset is not None and versions == [chain.rules_version(ruleset)]
    game = snapshot.new_game(ruleset, seed) if ruleset and seed and replayable and not export.withheld else None
    previous, drawn, seals = "", 0, [export.commitment]
    for number, entry in enumerate(entries, 1):
        for event in (each for each in entry.events if each.get("event") == "reseeded"):
            seals.append(str(event.get("commitment")))
            seed = seed and str((entry.action or {}).get("seed"))
            if seed and dice.commitment(seed) != seals[-1]:
                raise Tampered(number, "its new seed does not match its seal")
        _check_entry(entry, number, previous, drawn, seed, seals[-1])
        if seed and (entry.action or not export.withheld):
            _check_action(entry, seed)
        previous, drawn = entry.hash, drawn + len(entry.rolls)
        if game and ruleset and seed:
            try:
                game, applied = apply(ruleset, game, ACTIONS.validate_python(entry.action))
            except (Refusal, ValidationError):
                raise Tampered(number, "the rules do not allow its action") from None
            if ([event.model_dump(mode="json") for event in applied.events], applied.rolls) != (
                entry.events,
                entry.rolls,
            ):
                raise Tampered(number, "playing its action gives a different result")
    finished = any(event.get("event") == "game-over" for entry in entries[-1:] for event in entry.events)
    if previous != export.head or not entries or (seed and not finished):
        raise Tampered(len(entries) + 1, "it is missing from the end of the log")
    if finished and seed is None:
        raise Refusal("This game is over, but its seed has been removed from the file.")

    length, head = plural(len(entries), "entry", "entries"), fingerprint(previous)
    lines = [f"Chain: {length} intact. Compare its head with the channel's: {head}"]
    if seed is None:
        return [*lines, f"Dice: {drawn} in unbroken order. The game is running, so its seed and replay must wait."]
    sealed = ", and after a restore ".join(map(fingerprint, seals))
    lines.append(f"Dice: all {drawn} match the seed. Compare its seal with the channel's: {sealed}")
    if export.withheld:
        return [*lines, "Not replayed: its actions are withheld. The player with hidden units can export them all."]
    return [*lines, "Replay: the same game." if game else f"Not replayable: it was played under {', '.join(versions)}."]


def _check_entry(entry: chain.Entry, number: int, previous: str, drawn: int, seed: str | None, sealed: str) -> None:
    if entry.number != number or entry.hash != entry.digest(previous):
        raise Tampered(number, "it does not match its hash")
    if any(event.get("commitment", sealed) != sealed for event in entry.events):
        raise Tampered(number, "its seal is not the file's")
    for index, roll in enumerate(entry.rolls, drawn):
        in_order = roll.index == index and 1 <= roll.face <= roll.sides <= 1000
        if not in_order or (seed and roll.face != dice.face(seed, index, roll.sides)):
            raise Tampered(number, f"die {index + 1} is not the one that the seed gives")


def _check_action(entry: chain.Entry, seed: str) -> None:
    if entry.action is None or entry.seal != chain.seal(seed, entry.number, entry.action):
        raise Tampered(entry.number, "its action does not match its seal")
