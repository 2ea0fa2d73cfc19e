"""What a first battle explains, each in terms of the newcomer's own Doll."""

from engine.common.markup import bold, listing, plural, possessive
from rules.nechronica.model import catalogue
from rules.nechronica.model.battle import Combatant, Fetter
from rules.nechronica.model.terms import MAD

BY_RULE = {
    "nc.count.descend": (
        f"{bold('The Count')} runs down, and whoever's AP (Action Points) equals it acts. The more AP an Action "
        "costs, the longer you wait for your next."
    ),
    "nc.action.recheck": "A target must still be in range when the Action resolves, or it fails.",
}
ORDER = f"{bold('Actions')} on one Count resolve newest first. Pawns declare first, so yours goes ahead of theirs."
CHECK = (
    f"{bold('An attack')} rolls one ten-sided die, and hits on 6 or more. Before the result stands, "
    "Support can raise it and Hinder can lower it. Pass accepts it as it is."
)
DAMAGE = (
    f"{bold('Damage timing')} comes between a hit and its damage. It is the last chance to lessen the damage, "
    "add to it or take it for a sister."
)
RAPIDS = (
    f"{bold('A Rapid')} cuts in after Actions are declared, whoever's turn it is, and resolves before them all. "
    "You can strike first with one, or step out of range. Any AP that it costs delays your next Action."
)
DOLL_BREAKS = (
    f"{bold('Breaking parts:')} each point of damage breaks one part where the attack hit, and you choose which. "
    "A broken part's maneuver is lost until it is repaired, so give up first what you do not use."
)
PAWN_BREAKS = (
    f"{bold('Damage')} breaks one part for each point, and a broken part's maneuver is lost. "
    "A Legion loses members instead. A pawn with nothing left is destroyed."
)


def doll(unit: Combatant, attacks: list[str]) -> str:
    """Introduce her in three lines: who she is, her body and her mind."""
    who = f"{bold(unit.name)} is your Doll, a dead girl who has woken with her heart intact."
    return "\n".join(
        [
            f"{who} She fights with {listing(attacks)}." if attacks else who,
            f"Her body is {plural(unit.strength, 'part')}. They are her hit points, and most also give her a maneuver.",
            f"Her mind hangs on {bold('fetters')}, her bonds with what she loves. Strain puts Madness Points on them, "
            f"and at {MAD} on one fetter she goes {bold('mad')} and suffers its penalty.",
        ]
    )


def reach(unit: Combatant, enemy: Combatant, steps: int) -> str:
    return (
        f"{bold('Range')} counts areas: 0 is your own, and 1 is the next. {unit.name} is in {unit.area}, so "
        f"{enemy.name} in {enemy.area} is at range {steps}. Declare offers only what is in range."
    )


def no_rapids(unit: Combatant) -> str:
    return (
        f"{bold('A Rapid')} is a maneuver that cuts in ahead of every declared Action, to strike first or step out of "
        f"range. {unit.name} has none, so I will not stop to offer you one."
    )


def reroll(unit: Combatant, fetter: Fetter) -> str:
    price = f"{bold('A reroll')} costs no AP, but puts 1 Madness Point on a fetter, and the new die stands."
    stands = f"{possessive(unit.name)} fetter toward {fetter.toward} has {fetter.madness} of {MAD}"
    if fetter.madness + 1 < MAD:
        return f"{price} {stands}, so she can bear one."
    penalty = catalogue.fetters()[fetter.type].text
    return f"{price} {stands}, so one reroll would drive her mad. The penalty ({fetter.type}): {penalty}"


def fetters(unit: Combatant, spared: bool) -> str:
    """`spared` says that the end of a Round costs her nothing."""
    sentences = [
        f"{bold('Madness:')} a Doll puts a Madness Point on one of her fetters whenever a Round ends, she rerolls or "
        "a Spirit Attack hits her.",
        f"{unit.name} has a maneuver that spares her the one for the Round." if spared else "",
        f"A fetter with {MAD} drives her mad, and one more point when all are full leaves her Broken-Hearted.",
        "If every Doll is Broken-Hearted or has no parts left, the battle is lost.",
    ]
    return " ".join(filter(None, sentences))


def gone_mad(unit: str, toward: str) -> str:
    return (
        f"{bold(f'{unit} is mad,')} because her fetter toward {toward} is full. You still play her. "
        "The penalty lasts until a point comes off that fetter, as by talking with a sister."
    )
