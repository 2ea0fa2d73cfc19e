"""The effects and conditions that maneuvers are written in."""

from typing import Annotated, Literal

from pydantic import Field

from engine.common.names import Name
from engine.uploads.user_files import UserTable
from rules.nechronica.model.terms import Area, AttackType, CheckKind, Extra

Amount = Annotated[int, Field(ge=1, le=20)]
Shift = Annotated[int, Field(ge=-20, le=20)]

Condition = Literal[
    "mad",  # One of her fetters is mad.
    "damaged",  # One of her parts is broken.
    "first-round",
    "in-eden",
    "in-elysium",
    "in-limbo",
    "in-hades",
    "in-tartarus",
    "dealing",  # The attack is hers.
    "taking",  # The attack is aimed at her, or its damage is coming to her.
    "action",  # The maneuver being paid for is an Action.
    "toward-eden",  # It moves its own user that way.
    "toward-tartarus",
    "at-stranger",  # It is aimed at neither her nor this fetter's object.
    "from-here",  # The attack is made with a part fitted in the same location as this one.
    "hit-here",  # The damage is to the location where this part is fitted.
    "rerolled",  # The die was rerolled with a Madness Point.
    "shared-target",  # Another sister has attacked the same enemy this Count.
    "against-savant",
    "by-pawn-here",  # The one acting is a pawn in her area.
    "sister-moves",  # Another sister has a Move pending.
]


class Conditional(UserTable):
    """Everything listed must hold. An empty list does not narrow."""

    when: list[Condition] = []
    attacks: list[AttackType] = []
    checks: list[CheckKind] = []


class Standing(Conditional):
    """In an Auto maneuver, this holds for as long as the part is usable."""

    whose: Literal["own", "incoming", "sisters", "other-sisters", "allies-here"] = "own"
    """`incoming` is whoever aims something at her, or rolls because of her."""


class Modify(Standing):
    do: Literal["modify"]
    stat: Literal["max-ap", "check", "damage", "defend", "cost", "range", "move"]
    by: Shift
    least: int = Field(0, ge=0, le=20)
    """A cost is not lowered past this."""
    per: Literal["reroll", "empty-location"] | None = None
    lasts: Literal["round", "battle"] | None = None
    """Makes it something that the maneuver gives its target when used. It does not stack with itself."""


TraitName = Literal[
    "survives-staking",
    "spare-legs",  # Other parts in this location stay usable when broken.
    "unfazed",  # Parts stay usable until the end of the Round they break in.
    "no-dismember",
    "spread-damage",  # Damage to Arms or Legs may break parts anywhere.
    "immovable",  # Ignores Stagger, and being moved by the other side.
    "linked",  # Goes along when an ally in the same area moves.
    "countermeasures",  # Spared by its own side's Area attacks.
    "instantaneous",  # Nobody else may use Rapid or Check maneuvers on her attacks.
    "picks-on-six",  # As attacker, she picks the location on a 6.
    "picks-when-hit",  # As victim, she picks the location of any hit short of a critical.
    "no-critical-failure",
    "no-madness-penalty",
    "no-routine-madness",  # No Madness Point at the Round's end or for a broken Treasure.
    "no-debt",  # Negative AP is forgiven at recovery.
]


class Trait(Standing):
    do: Literal["trait"]
    name: TraitName


class Effect(UserTable):
    who: Literal["target", "user", "sisters", "enemies-here", "sisters-here", "everyone"] = "target"
    """`sisters` includes the user; `sisters-here` does not."""


class Strike(Effect):
    """An attack."""

    do: Literal["attack"]
    type: AttackType
    damage: int = Field(ge=0, le=20)
    hit: Shift = 0
    extras: list[Extra] = []
    """`push` may move the victim one area. For Chain, give `chain` a number instead."""
    chain: Annotated[int, Field(ge=0, le=10)] | Literal["members", "zombies"] = 0
    """`members` is a tenth of the Legion; `zombies` a tenth of the Zombies in the target's area."""
    pierces: bool = False
    """Ignores Defend."""
    resist: Shift = 0
    """Added to the victim's dismemberment check."""
    result: Annotated[int, Field(ge=6, le=20)] | None = None
    """A fixed result, with no die and no Check timing."""
    optional: bool = False


class ExtraAttack(Effect):
    """She may use one of her attacks at once, paying its cost."""

    do: Literal["extra-attack"]
    attacks: list[AttackType] = []
    each: bool = False
    """Each of her other attacks once, rather than one."""


class Borrow(Effect):
    """Use another maneuver as a Rapid. With `who = "sisters"`, each of them may."""

    do: Literal["borrow"]
    what: Literal["action", "attack"]


class Adjust(Effect):
    do: Literal["support", "hinder"]
    by: Amount


class Reroll(Effect):
    do: Literal["reroll"]


class FixDie(Effect):
    """The die becomes this face and cannot be rerolled."""

    do: Literal["fix-die"]
    face: int = Field(ge=1, le=10)


class VoidHinder(Effect):
    do: Literal["void-hinder"]


class Boost(Effect):
    do: Literal["boost"]
    by: Amount


class Widen(Effect):
    """Her damage gains Area, and spares her."""

    do: Literal["widen"]


class Defend(Effect):
    do: Literal["defend"]
    by: int = Field(0, ge=0, le=20)
    cancels: list[Extra] = []


class Strip(Effect):
    """Remove the user's choice of the attack's extra effects."""

    do: Literal["strip"]


class Protect(Effect):
    do: Literal["protect"]


class Sacrifice(Effect):
    """Each member taken from the targeted Legion lowers the user's damage by 1."""

    do: Literal["sacrifice"]


class Move(Effect):
    do: Literal["move"]
    by: int = Field(ge=1, le=4)
    least: Annotated[int, Field(ge=1, le=4)] | None = None
    """Lets her choose a shorter move, down to this."""
    unhindered: bool = False


class HinderMove(Effect):
    do: Literal["hinder-move"]
    by: Amount


class Place(Effect):
    do: Literal["place"]
    areas: list[Area] = Field(min_length=1)


class Stagger(Effect):
    do: Literal["stagger"]


class Drain(Effect):
    """Lose AP, without it being Stagger."""

    do: Literal["drain"]
    by: Amount


class Discount(Effect):
    """The next Action costs 1 less."""

    do: Literal["discount"]


class Spine(Effect):
    do: Literal["spine"]


class Cancel(Effect):
    do: Literal["cancel"]


class Break(Effect):
    """The owner picks the parts. It is not damage."""

    do: Literal["break"]
    count: Amount
    among: Literal["any", "basic", "humblest"] = "any"
    """`humblest` is basic parts or, lacking those, one reinforcement of the lowest tier."""


class Repair(Effect):
    do: Literal["repair"]
    count: Amount = 1
    among: Literal["any", "basic", "basic-here", "reinforcement", "weapon", "itself", "entrails"] = "any"


class Tune(Effect):
    """One broken part is usable for the Round."""

    do: Literal["tune"]


class Refresh(Effect):
    """One spent maneuver can be used again."""

    do: Literal["refresh"]


class Madden(Effect):
    do: Literal["madden"]
    by: Amount = 1
    toward_user: bool = False


class Soothe(Effect):
    """Take a Madness Point off a fetter."""

    do: Literal["soothe"]


class Converse(Effect):
    do: Literal["converse"]
    rolls: Literal["user", "target", "both"] = "user"


class Reinforce(Effect):
    do: Literal["reinforce"]
    pawn: Name
    members: Amount | Literal["d10"] | None = None
    consumes: Amount | Literal["d10"] | None = None
    """Members that the targeted Legion loses. Without it, the target is an area."""


class Transform(Effect):
    """A pawn in reserve takes the user's place."""

    do: Literal["transform"]


AnyEffect = Annotated[
    Modify
    | Trait
    | Strike
    | ExtraAttack
    | Borrow
    | Adjust
    | Reroll
    | FixDie
    | VoidHinder
    | Boost
    | Widen
    | Defend
    | Strip
    | Protect
    | Sacrifice
    | Move
    | HinderMove
    | Place
    | Stagger
    | Drain
    | Discount
    | Spine
    | Cancel
    | Break
    | Repair
    | Tune
    | Refresh
    | Madden
    | Soothe
    | Converse
    | Reinforce
    | Transform,
    Field(discriminator="do"),
]
