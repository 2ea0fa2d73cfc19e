"""Area, Explosive, Stagger and criticals."""

from engine.common.language import later
from rules.nechronica.lookup.question import has, place, side
from rules.nechronica.lookup.scenes.scene import TURNS, Scene
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER, Staging
from rules.nechronica.model import events


def hits_allies(staging: Staging) -> bool:
    return staging([DOLL], ["Dynamite"]).use(DOLL, "Dynamite", "Limbo").until().hurt(SISTER)


def spirit_crit_adds(staging: Staging) -> bool:
    def madness(support: bool) -> int:
        stage = staging([PAWN], ["Moan"], 10).use(PAWN, "Moan", DOLL).until("check")
        if support:
            stage.use(PAWN, "Forearm")
        return sum(fetter.madness for fetter in stage.until().battle.units[DOLL].fetters)

    return madness(True) > madness(False)


def hits_herself(staging: Staging) -> bool:
    return staging([DOLL], ["Dynamite"]).use(DOLL, "Dynamite", "Limbo").until().hurt(DOLL)


def area_rolls_for_each(staging: Staging) -> bool:
    return staging([DOLL], ["Dynamite"]).use(DOLL, "Dynamite", "Limbo").until().rolls("attack") > 1


def fumble_hits_own_side(staging: Staging) -> bool:
    stage = staging([DOLL], face=1).use(DOLL, "Axe", PAWN).until()
    return stage.hurt(DOLL) or stage.hurt(SISTER)


def defends_a_fumble(staging: Staging) -> bool:
    return staging([DOLL], ["Scales"], 1, Sister={"area": "Eden"}).use(DOLL, "Axe", PAWN).allows(DOLL, "Scales")


def explosion_has_its_own_timing(staging: Staging) -> bool:
    stage = staging([PAWN], ["Shotgun"]).use(PAWN, "Shotgun", DOLL).until()
    return sum(event.first for event in stage.told(events.Threatened)) > 1


def staggers(staging: Staging) -> bool:
    return bool(staging([DOLL], ["Electrigger"]).use(DOLL, "Electrigger", PAWN).until().told(events.ApLost))


def stagger_cancels(staging: Staging) -> bool:
    return not staging([PAWN], ["Caress"]).use(PAWN, "Axe", DOLL).use(DOLL, "Caress", PAWN).until().hurt(DOLL)


def fumble_keeps_area(staging: Staging) -> bool:
    stage = staging([DOLL], ["Dynamite"], 1).use(DOLL, "Dynamite", "Limbo").until()
    return len({event.unit for event in stage.told(events.Broke)}) > 1


def fumble_keeps_effects(staging: Staging) -> bool:
    return bool(staging([DOLL], ["Electrigger"], 1).use(DOLL, "Electrigger", PAWN).until().told(events.ApLost))


def defends_a_critical(staging: Staging) -> bool:
    """A Jaw deals 1 damage, and an 11 adds 1."""
    stage = staging([PAWN], ["Cyborg"], 10).use(PAWN, "Jaw", DOLL).then(PAWN, "Forearm")
    return not stage.then(DOLL, "Cyborg").until().hurt(DOLL)


def boost_adds_to_a_critical(staging: Staging) -> bool:  # not shown
    stage = staging([DOLL], ["Barbed Wire"], 10).use(DOLL, "Jaw", PAWN).then(DOLL, "Forearm").then(DOLL, "Barbed Wire")
    return bool(stage.told(events.Threatened)[-1].harm[0].amount == 3)


def explosion_wraps(staging: Staging) -> bool:  # not shown
    """A 10 hits the Head, and she has no Arms."""
    stage = staging([PAWN], ["Nail Bat"], 10, Doll={"broken": ["Fist", "Forearm", "Shoulder"]})
    return len(stage.use(PAWN, "Nail Bat", DOLL).until().told(events.Broke)) > 1


def hits_an_empty_location(staging: Staging) -> bool:
    return staging([DOLL], Pawn={"broken": ["Fist", "Forearm", "Shoulder"]}).use(DOLL, "Axe", PAWN).until().hurt(PAWN)


def staggers_add_up(staging: Staging) -> bool:
    stage = staging([DOLL, SISTER], ["Electrigger"]).use(DOLL, "Electrigger", PAWN).use(SISTER, "Electrigger", PAWN)
    return len(stage.until().told(events.ApLost)) > 1


def attacker_repicks(staging: Staging) -> bool:
    stage = staging([DOLL], Pawn={"broken": ["Fist", "Forearm", "Shoulder"]}).use(DOLL, "Axe", PAWN).until()
    return bool(stage.told(events.CheckClosed)[0].prospect.blows[0].picker == DOLL)


def finishes_each(staging: Staging) -> bool:
    stage = staging([PAWN, DOLL]).use(PAWN, "Axe", DOLL).use(DOLL, "Jaw", PAWN).until()
    steps = [type(event) for event in stage.events if isinstance(event, events.Rolled | events.Broke)]
    return steps[:2] == [events.Rolled, events.Broke]


def aims_at_herself(staging: Staging) -> bool:
    return not staging([DOLL]).refusal(DOLL, "Axe", DOLL)


def skills_break(staging: Staging) -> bool:
    """A skill that can break counts among the parts."""
    return any(part.name == "Concentration" for part in staging([DOLL]).battle.units[DOLL].intact())


SCENES = (  # not shown
    Scene(
        "does area fumble ?resolve|keep|still -self -ally",
        later("Does a critical failure keep Area?"),
        fumble_keeps_area,
        later("The attack strikes one of your own side, and loses Area."),
        "nc.attack.crit-fail",
        opposite=later("Does a critical failure lose Area?"),
    ),
    Scene(
        "does ?effect fumble -area",
        later("Do added effects apply to the victim of a critical failure?"),
        fumble_keeps_effects,
        later("The victim suffers the attack's effects, Stagger included."),
        "nc.attack.crit-fail",
        may="self",
    ),
    Scene(
        "can ?@defend crit -?cancel, does ?@defend crit ?reduce|resolve|before",
        later("Does Defend count against a critical's extra damage?"),
        defends_a_critical,
        later("The critical bonus and any boosts are added first, and then Defend comes off."),
        "nc.ruling.damage-order",
        may="excess bonus reduce before",
        only_if=lambda question: (
            not has(question.asked[place(question.asked, "before") or len(question.asked) :], "crit")
        ),
    ),
    Scene(
        "?@boost crit ?stack",
        later("Does a damage boost add to a critical's extra damage?"),
        boost_adds_to_a_critical,
        later("The critical bonus and any boosts are added first, and then Defend comes off."),
        "nc.ruling.damage-order",
        may="excess bonus",
    ),
    Scene(
        "area ?self ?hit|damage -distant, area ?hit|damage range-0 -ally",
        later("Does an Area attack hit its own user?"),
        hits_herself,
        later("It hits everyone in the area, even you and your allies."),
        "nc.fx.area",
        may="range-0 self",
        opposite=later("Does an Area attack spare its own user?"),
        turned_by=(*TURNS, "ignore"),
    ),
    Scene(
        "area ally|we -fumble",
        later("Does an Area attack hit your own side?"),
        hits_allies,
        later("It hits everyone in the area, even you and your allies."),
        "nc.fx.area",
        may="range-0 two",
        opposite=later("Does an Area attack spare your own side?"),
        turned_by=(*TURNS, "ignore"),
        only_if=lambda question: question.asks("hit", "damage", "ignore"),
    ),
    Scene(
        "does area ?roll ?different|twice",
        later("Is an Area attack rolled for each victim?"),
        area_rolls_for_each,
        later("It is rolled once, and the result applies to everyone in the area."),
        "nc.fx.area",
        may="must two",
    ),
    Scene(
        "spirit crit ?bonus|excess|push",
        later("Does a critical add to a Spirit Attack?"),
        spirit_crit_adds,
        later("A critical adds nothing to a Spirit Attack."),
        "nc.attack.spirit",
        may="madness",
    ),
    Scene(
        "can ?@defend fumble",
        later("Can the victim of a critical failure Defend?"),
        defends_a_fumble,
        later("The victim gets Damage timing as for any hit."),
        "nc.ruling.crit-fail",
        may="ally self",
    ),
    Scene(
        "fumble|one ?hit|damage ?ally|self",
        later("Can a critical failure hit your own side?"),
        fumble_hits_own_side,
        later("On 1 or less the attack strikes you, or an ally in the target's area."),
        "nc.attack.crit-fail",
        may="self",
        only_if=lambda question: not question.has_in_a_row("enemy", "fumble|one"),
    ),
    Scene(
        "can ?@defend explosive effect twice|different|another -?cancel",
        later("Does the second location of an Explosive attack get its own Damage timing?"),
        explosion_has_its_own_timing,
        later("Explosive repeats the damage that is left after Defend."),
        "nc.ruling.apply-order",
        may="location spill",
    ),
    Scene(
        "stagger|Caress ?cancel ?@action|@attack declare|already -@defend",
        later("Does Stagger cancel an Action that is already declared?"),
        stagger_cancels,
        later("Stagger only takes away 2 AP."),
        "nc.fx.stagger",
        may="same-count",
    ),
    Scene(
        "can ?stagger ?enemy ?me|be -?cancel -legion -horror",
        later("Can a pawn be Staggered?"),
        staggers,
        later("Stagger only takes away 2 AP."),
        "nc.fx.stagger",
        only_if=lambda question: not any(word.maneuver for word in question.words),
    ),
    Scene(
        "explosive ?wrap",
        later("Can Explosive spread from the Head to the Legs?"),
        explosion_wraps,
        later("The body runs Head, Arms, Torso, Legs, and the two ends do not touch."),
        "nc.fx.explosive",
        may="limb",
    ),
    Scene(
        "location empty -effect -@damage -Protect -excess -spill",
        later("Does an attack still hit if its location has no parts left?"),
        hits_an_empty_location,
        later("The attacker picks another location."),
        "nc.attack.empty-location",
        may="number broken",
        opposite=later("Does an attack miss if its location has no parts left?"),
        only_if=lambda question: question.asks("fail", "lose", "still") and question.asks("does"),
    ),
    Scene(
        "?stagger ?stack",
        later("Do two Staggers add up?"),
        staggers_add_up,
        later("Each takes away 2 AP."),
        "nc.fx.stagger",
        may="two twice",
        only_if=lambda question: not question.has("maneuver") and sum("effect" in word for word in question.words) == 1,
    ),
    Scene(
        "location empty ?pick enemy",
        later("Does the attacker pick another location when the one rolled has no parts left?"),
        attacker_repicks,
        later("The attacker picks another location."),
        "nc.attack.empty-location",
        may="number broken another different",
        only_if=lambda question: side(question.asked) != "pawns" and has(question.context[:1], "me"),
    ),
    Scene(
        "does ?resolve ?before ?another ?@attack -@rapid",
        later("Is one attack played out before the next is rolled?"),
        finishes_each,
        later("An attack is played to its end, Chain included, before the next maneuver starts."),
        "nc.ruling.finish-each",
        may="before",
        only_if=lambda question: (
            has(question.asked[: place(question.asked, "before")], "damage", "single") and not question.has("enemy")
        ),
    ),
    Scene(
        "can ?self range-0 -maneuver",
        later("Can a maneuver of range 0 be aimed at its own user?"),
        aims_at_herself,
        later("Range 0 includes yourself."),
        "nc.map.range-zero-self",
    ),
    Scene(
        "?skill ?broken -enemy -maneuver -?me -?still",
        later("Can a Doll's skill break?"),
        skills_break,
        later("A Doll's skill is no part, so it cannot break."),
        "nc.basics.skill",
        only_if=lambda question: not question.context and "broken" in question.asked[-1],
    ),
)
