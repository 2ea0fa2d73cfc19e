"""The effects and conditions that maneuvers are written in."""

from typing import Annotated, Literal

from pydantic import Field

from engine.common.names import Name
from engine.uploads.user_files import UserTable
from rules.nechronica.model.terms import Area, AttackType, CheckKind, Extra, KindName

Amount = Annotated[int, Field(ge=1, le=20)]
Shift = Annotated[int, Field(ge=-20, le=20)]

Condition = Literal[
    "mad",  # One of her fetters is mad.
    "damaged",  # One of her parts is broken.
    "in-battle",
    "first-round",
    "after-first-round",
    "in-eden",
    "in-elysium",
    "in-limbo",
    "in-hades",
    "in-tartarus",
    "dealing",  # The attack is hers.
    "taking",  # The attack is aimed at her, or its damage is coming to her.
    "action",  # The maneuver being paid for is an Action.
    "self-move",  # It moves its own user.
    "toward-eden",  # It moves its own user that way.
    "toward-tartarus",
    "at-stranger",  # It is aimed at neither her nor this fetter's object.
    "at-another",  # It is not aimed at her.
    "same-area",  # It is aimed at someone in her area.
    "from-here",  # The attack is made with a part fitted in the same location as this one.
    "hit-here",  # The damage is to the location where this part is fitted.
    "rerolled",  # The die was rerolled with a Madness Point.
    "shared-target",  # Another sister has attacked the same enemy this Count.
    "against-savant",
    "against-pawn",
    "by-pawn-here",  # The one acting is a pawn in her area.
    "by-enemy-here",
    "actor-in-eden",  # The one acting is in Eden.
    "sister-moves",  # Another sister has a Move pending.
    "critical",  # The check is a critical success.
    "failed",  # It is a failure, critical or not.
    "plain-failure",
    "fumble",  # It is a critical failure.
    "as-cost",  # The Madness Point is the cost of a maneuver.
]


class Conditional(UserTable):
    """Everything listed must hold. An empty list does not narrow."""

    when: list[Condition] = []
    attacks: list[AttackType] = []
    checks: list[CheckKind] = []
    parts: list[Name] = []
    """The maneuver being used, by its name in the catalogue."""
    kinds: list[KindName] = []
    """What the one acting is."""


class Standing(Conditional):
    """In an Auto maneuver, this holds for as long as the part is usable."""

    whose: Literal[
        "own", "incoming", "sisters", "other-sisters", "allies", "allies-here", "enemies", "partner-here"
    ] = "own"
    """`incoming` is whoever aims something at her, or rolls because of her. A partner is named by `bind`."""
    lasts: Literal["round", "battle"] | None = None
    """Makes it a boon, which the maneuver gives its target when used. A boon does not stack with itself."""
    ends: Literal["broken", "attacks"] | None = None
    """The boon ends early if its part breaks, or if she declares an attack."""


class Modify(Standing):
    do: Literal["modify"]
    stat: Literal["max-ap", "check", "damage", "defend", "cost", "range", "move", "needed", "doublings"]
    """`needed` raises the result that an attack needs; only the highest counts. `doublings` doubles its damage."""
    by: Shift
    least: int = Field(0, ge=0, le=20)
    """A cost is not lowered past this."""
    per: Literal["reroll", "empty-location"] | None = None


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
    "cannot-target",  # With `whose = "incoming"`: nothing can be aimed at her.
    "ignores-hinder",
    "ignores-hinder-move",
    "ignores-explosive",
    "carries-partner",  # Its partner is placed wherever it goes.
]


class Trait(Standing):
    do: Literal["trait"]
    name: TraitName


class Grant(Standing):
    """Her attacks gain these extra effects."""

    do: Literal["grant"]
    extras: list[Literal["dismember", "explosive", "stagger"]]


class Alter(Standing):
    """An option when she declares an attack: more damage, for the loss of these extra effects."""

    do: Literal["alter"]
    damage: Amount
    drops: list[Extra] = []


AnyStanding = Modify | Trait | Grant | Alter


def subject(effect: AnyStanding) -> str:
    """What a standing effect is looked up by: its stat, its trait or its kind."""
    if isinstance(effect, Modify):
        return effect.stat
    return effect.name if isinstance(effect, Trait) else effect.do


class Effect(UserTable):
    who: Literal[
        "target", "user", "sisters", "other-sisters", "sisters-here", "dolls", "allies", "enemies-here", "everyone"
    ] = "target"
    """`sisters` and `allies` include the user; `sisters-here` does not."""
    within: Annotated[int, Field(ge=0, le=4)] | None = None
    """Only those this near the user."""


class Break(Effect):
    """The owner picks the parts. It is not damage."""

    do: Literal["break"]
    count: Amount
    among: Literal["any", "basic", "humblest", "itself"] = "any"
    """`humblest` is basic parts or, lacking those, one reinforcement of the lowest tier."""
    per: Literal["memory", "psychedelic-skill", "enhancement", "users-loss"] | None = None
    """Multiplies the count by what the victim has, or by the user's broken parts in her worst location."""
    wipes_legions: bool = False


class Repair(Effect):
    do: Literal["repair"]
    count: int = Field(1, ge=1, le=80)
    among: Literal["any", "basic", "basic-here", "reinforcement", "weapon", "itself", "entrails"] = "any"
    shared: bool = False
    """The count is for them all together, and the user deals it out."""


class Madden(Effect):
    do: Literal["madden"]
    by: Amount = 1
    toward_user: bool = False
    each_fetter: bool = False
    """On every fetter that has room, rather than on one."""
    as_cost: bool = False


class Strike(Effect):
    """An attack."""

    do: Literal["attack"]
    type: AttackType
    damage: int = Field(ge=0, le=20)
    hit: Shift = 0
    extras: list[Extra] = []
    """`push` may move the victim one area. For Chain, give `chain` a number instead."""
    chain: Annotated[int, Field(ge=0, le=10)] | Literal["members", "horde", "zombies"] = 0
    """A tenth of: the Legion (`members`); it and the Zombies beside it (`horde`); the Zombies beside the target."""
    pierces: bool = False
    """Ignores Defend."""
    resist: Shift = 0
    """Added to the victim's dismemberment check."""
    result: Annotated[int, Field(ge=6, le=20)] | None = None
    """A fixed result, with no die and no Check timing."""
    optional: bool = False
    rerolls: int = Field(0, ge=0, le=5)
    """Free rerolls, for the whole Chain together."""
    then: list[Annotated[Modify | Break | Repair | Madden, Field(discriminator="do")]] = Field([], max_length=3)
    """What follows for each victim. Like any extra effect, it is lost if the damage is all Defended."""
    then_if: Literal["hits", "breaks-enemy-part"] = "hits"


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


class SetResult(Effect):
    """The check comes to this, whatever was rolled and whatever is added."""

    do: Literal["set-result"]
    result: int = Field(ge=2, le=10)


class VoidHinder(Effect):
    do: Literal["void-hinder"]


class Boost(Effect):
    do: Literal["boost"]
    by: Amount


class Widen(Effect):
    """Her damage gains Area, and spares her."""

    do: Literal["widen"]


class AddExtra(Effect):
    """The damage in hand gains Stagger, or one more Chain."""

    do: Literal["add-extra"]
    extra: Literal["stagger", "chain"]


class Annihilate(Effect):
    """An enemy that she has hit loses every part, if it has no more than the result less `margin`."""

    do: Literal["annihilate"]
    margin: Amount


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
    rolled: bool = False
    """A d10 picks the area, with its faces shared out among them in order."""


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


class Tune(Effect):
    """One broken part is usable for the Round."""

    do: Literal["tune"]


class Refresh(Effect):
    """One spent maneuver can be used again."""

    do: Literal["refresh"]


class Soothe(Effect):
    """Take a Madness Point off a fetter."""

    do: Literal["soothe"]
    among: Literal["any", "mad", "toward-user"] = "any"


class VoidMadness(Effect):
    """She does not gain the Madness Point that is coming."""

    do: Literal["void-madness"]


class Retype(Effect):
    """One of a Doll's fetters has this type until the battle is over."""

    do: Literal["retype"]
    type: Literal["Dependent", "Hateful", "Trusting"]


class Bind(Effect):
    """The target becomes this part's partner, such as a rider or a master."""

    do: Literal["bind"]


class TakeOver(Effect):
    """The user becomes the target of a maneuver that was just declared at its partner."""

    do: Literal["take-over"]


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
    | Grant
    | Alter
    | Strike
    | ExtraAttack
    | Borrow
    | Adjust
    | Reroll
    | FixDie
    | SetResult
    | VoidHinder
    | Boost
    | Widen
    | AddExtra
    | Annihilate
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
    | VoidMadness
    | Retype
    | Bind
    | TakeOver
    | Converse
    | Reinforce
    | Transform,
    Field(discriminator="do"),
]
