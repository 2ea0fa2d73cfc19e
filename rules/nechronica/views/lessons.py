"""What a first battle explains, each in terms of the newcomer's own Doll."""

from engine.common.language import later, sentences
from rules.nechronica.model.battle import Combatant, Fetter
from rules.nechronica.model.terms import MAD
from rules.nechronica.model.words import tr, trn
from rules.nechronica.views import descriptions, phrases

BY_RULE = {
    "nc.count.descend": (
        later(
            "**The Count** runs down, and whoever's AP (Action Points) equals it acts. The more AP an "
            "Action costs, the longer you wait for your next."
        )
    ),
    "nc.action.recheck": later("A target must still be in range when the Action resolves, or it fails."),
}
ORDER = later("**Actions** on one Count resolve newest first. Pawns declare first, so yours goes ahead of theirs.")
CHECK = later(
    "**An attack** rolls one ten-sided die, and hits on 6 or more. Before the result stands, "
    "Support can raise it and Hinder can lower it. Pass accepts it as it is."
)
DAMAGE = later(
    "**Damage timing** comes between a hit and its damage. It is the last chance to lessen the "
    "damage, add to it or take it for a sister."
)
RAPIDS = later(
    "**A Rapid** cuts in after Actions are declared, whoever's turn it is, and resolves before "
    "them all. You can strike first with one, or step out of range. Any AP that it costs delays "
    "your next Action."
)
DOLL_BREAKS = later(
    "**Breaking parts:** each point of damage breaks one part where the attack hit, and you "
    "choose which. A broken part's maneuver is lost until it is repaired, so give up first what "
    "you do not use."
)
PAWN_BREAKS = later(
    "**Damage** breaks one part for each point, and a broken part's maneuver is lost. A Legion "
    "loses members instead. A pawn with nothing left is destroyed."
)


def doll(unit: Combatant, attacks: list[str]) -> str:
    """Introduce her in three lines: who she is, her body and her mind."""
    who = tr("**{unit}** is your Doll, a dead girl who has woken with her heart intact.", unit=unit.name)
    return "\n".join(
        [
            sentences(who, tr("She fights with {attacks}.", attacks=phrases.parts(attacks)) if attacks else ""),
            trn(
                "Her body is {n} part. They are her hit points, and most also give her a maneuver.",
                "Her body is {n} parts. They are her hit points, and most also give her a maneuver.",
                unit.strength,
            ),
            tr(
                "Her mind hangs on **fetters**, her bonds with what she loves. Strain puts Madness Points on "
                "them, and at {mad} on one fetter she goes **mad** and suffers its penalty.",
                mad=MAD,
            ),
        ]
    )


def reach(unit: Combatant, enemy: Combatant, steps: int) -> str:
    return tr(
        "**Range** counts areas: 0 is your own, and 1 is the next. {unit} is in {area}, so {enemy} "
        "in {other_area} is at range {steps}. Declare offers only what is in range.",
        unit=unit.name,
        area=unit.area,
        enemy=enemy.name,
        other_area=enemy.area,
        steps=steps,
    )


def no_rapids(unit: Combatant) -> str:
    return tr(
        "**A Rapid** is a maneuver that cuts in ahead of every declared Action, to strike first or "
        "step out of range. {unit} has none, so I will not stop to offer you one.",
        unit=unit.name,
    )


def reroll(unit: Combatant, fetter: Fetter) -> str:
    price = tr("**A reroll** costs no AP, but puts 1 Madness Point on a fetter, and the new die stands.")
    values = {"unit": unit.name, "toward": fetter.toward, "madness": fetter.madness, "mad": MAD}
    if fetter.madness + 1 < MAD:
        return sentences(
            price, tr("{unit}'s fetter toward {toward} has {madness} of {mad}, so she can bear one.", **values)
        )
    return sentences(
        price,
        tr("{unit}'s fetter toward {toward} has {madness} of {mad}, so one reroll would drive her mad.", **values),
        tr("The penalty ({type}): {penalty}", type=fetter.type, penalty=descriptions.penalty(fetter.type)),
    )


def fetters(unit: Combatant, spared: bool) -> str:
    """`spared` says that the end of a Round costs her nothing."""
    return sentences(
        tr(
            "**Madness:** a Doll puts a Madness Point on one of her fetters whenever a Round ends, she "
            "rerolls or a Spirit Attack hits her."
        ),
        tr("{unit} has a maneuver that spares her the one for the Round.", unit=unit.name) if spared else "",
        tr(
            "A fetter with {mad} drives her mad, and one more point when all are full leaves her Broken-Hearted.",
            mad=MAD,
        ),
        tr("If every Doll is Broken-Hearted or has no parts left, the battle is lost."),
    )


def gone_mad(unit: str, toward: str) -> str:
    return tr(
        "**{unit} is mad,** because her fetter toward {toward} is full. You still play her. The "
        "penalty lasts until a point comes off that fetter, as by talking with a sister.",
        unit=unit,
        toward=toward,
    )
