"""Games to and from JSON. Older snapshots are upgraded as JSON, before validation."""

from typing import Any

from pydantic_core import from_json

from engine.common.copying import deep_copy
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.game.ruleset import AnyRuleset, Upgrade
from engine.game.state import AnyGame
from engine.timing.dice import Dice


def _from_format_1(snapshot: dict[str, Any]) -> None:
    """Name the practice seat, and keep each notice's sentence as a quotation."""
    for seat, orders in snapshot["orders"].items():
        orders.pop("offered", None)
        if orders.get("practice"):
            snapshot["practice_seat"] = int(seat)
        orders["notices"] = [{"notice": "quoted", "words": words} for words in orders.get("notices", [])]


UPGRADES: tuple[Upgrade, ...] = (_from_format_1,)
"""Entry n turns format n + 1 of the engine's own fields into format n + 2."""


def new_game(ruleset: AnyRuleset, seed: str) -> AnyGame:
    return ruleset.game_type(
        format=len(UPGRADES) + 1,
        rules_format=len(ruleset.upgrades) + 1,
        ruleset=ruleset.name,
        state=ruleset.new_state(),
        dice=Dice(seed=seed),
    )


def dump(game: AnyGame) -> str:
    return game.model_dump_json()


def load(ruleset: AnyRuleset, snapshot: str) -> AnyGame:
    if snapshot.startswith(f'{{"format":{len(UPGRADES) + 1},"rules_format":{len(ruleset.upgrades) + 1},'):
        return ruleset.game_type.model_validate_json(snapshot)
    data: dict[str, Any] = from_json(snapshot)
    data.setdefault("orders", {})  # An undo's checkpoint leaves them out.
    for key, upgrades in (("format", UPGRADES), ("rules_format", ruleset.upgrades)):
        if data[key] > len(upgrades) + 1:
            raise Refusal(tr("This game was saved by a newer release of Referee. Ask the host to upgrade."))
        for upgrade in upgrades[data[key] - 1 :]:
            upgrade(data)
        data[key] = len(upgrades) + 1
    return ruleset.game_type.model_validate(data)


def copy(game: AnyGame) -> AnyGame:
    return deep_copy(game)


def sharing_position(game: AnyGame) -> AnyGame:
    """A cheap copy, whose orders, checkpoints and dice may be changed in place. The rest must only be read."""
    own = {"orders": game.orders, "checkpoints": game.checkpoints, "dice": game.dice}
    return game.model_copy(update=deep_copy(own))
