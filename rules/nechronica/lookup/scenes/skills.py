"""Maneuvers whose own text raises a question that no shape asks."""

from engine.common.language import later
from rules.nechronica.lookup.scenes.scene import Scene
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER, Staging, having
from rules.nechronica.model import events
from rules.nechronica.model.terms import REROLL


def boon_stacks(staging: Staging) -> bool:
    """She has two copies of Waltz."""
    stage = staging([PAWN], Doll=having("Waltz") | {"parts": [{"name": "Waltz", "location": "Legs"}]})
    stage.use(PAWN, "Axe", DOLL).use(DOLL, "Waltz").refusal(DOLL, "Waltz")
    return len(stage.until().told(events.Rolled)[0].bonuses) > 1


def foresight_stacks(staging: Staging) -> bool:
    stage = staging([DOLL, SISTER], ["Foresight"]).use(DOLL, "Foresight", DOLL).use(SISTER, "Foresight", DOLL)
    return stage.until().battle.units[DOLL].discount > 1


def follows(staging: Staging, mover: str) -> bool:
    return not staging([mover], ["Follow"]).use(mover, "Bone", to="Hades").refusal(DOLL, "Follow", to="Hades")


def follows_a_stopped_move(staging: Staging) -> bool:
    stage = staging([SISTER], ["Follow", "Tentacles"]).use(SISTER, "Bone", to="Hades").use(DOLL, "Follow", to="Hades")
    return stage.use(PAWN, "Tentacles", SISTER).until().battle.units[DOLL].area == "Hades"


def refreshes_itself(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Delight in Corruption"]).use(PAWN, "Axe", DOLL)
    return stage.allows(DOLL, "Delight in Corruption")


def changes_a_judgment(staging: Staging, unit: str, command: str) -> bool:
    return not staging([DOLL], ["Judgment"]).use(DOLL, "Axe", PAWN).then(DOLL, "Judgment").refusal(unit, command)


def fate_stops_a_critical(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Twist of Fate", "Metal Bar"], 10).use(PAWN, "Metal Bar", DOLL)
    return not stage.then(DOLL, "Twist of Fate").until().hurt(DOLL)


def skinny_voids(staging: Staging) -> bool:  # not shown
    stage = staging([DOLL], ["Skinny", "Corpse Mushroom"], 7).use(DOLL, "Axe", PAWN).then(PAWN, "Corpse Mushroom")
    return stage.use(DOLL, "Skinny").until().hurt(PAWN)


def bomb_has_check_timing(staging: Staging) -> bool:  # not shown
    body = {"kind": "horror", "parts": ["Zombie Bomb", "Entrails"]}
    stage = staging([DOLL], Pawn=body).use(DOLL, "Axe", PAWN).until("damage").until("check")
    return stage.same_count


def gets_past_hinder_move(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Angel of Eden", "Tentacles"]).use(PAWN, "Spine").use(DOLL, "Angel of Eden")
    stage.refusal(PAWN, "Tentacles", DOLL)
    return stage.until().battle.units[DOLL].area == "Eden"


SCENES = (  # not shown
    Scene(
        "?Waltz ?stack -@support -@hinder",
        later("Does Waltz stack with itself?"),
        boon_stacks,
        later("A second use of the same maneuver adds nothing."),
        "nc.maneuver.waltz",
        may="twice two number itself self",
    ),
    Scene(
        "?Foresight ?stack",
        later("Do Foresight's discounts add up?"),
        foresight_stacks,
        later("Each use takes another 1 off the next Action."),
        "nc.maneuver.foresight",
        may="twice two discount itself",
    ),
    Scene(
        "?Follow ally @move cancel|@hinder-move -?cancel",
        later("Does Follow still work if the sister's Move is stopped?"),
        follows_a_stopped_move,
        later("Follow needs only that a sister has declared a Move."),
        "nc.maneuver.follow",
        may="@hinder-move",
    ),
    Scene(
        "can ?Follow enemy -ally",
        later("Can Follow answer a pawn's Move?"),
        lambda staging: follows(staging, PAWN),
        later("Follow needs only that a sister has declared a Move."),
        "nc.maneuver.follow",
        may="@move answer",
    ),
    Scene(
        "can ?Follow ally -enemy -twice",
        later("Can Follow answer a sister's Move?"),
        lambda staging: follows(staging, SISTER),
        later("Follow needs only that a sister has declared a Move."),
        "nc.maneuver.follow",
        may="@move answer",
    ),
    Scene(
        "Delight_in_Corruption ?itself",
        later("Can Delight in Corruption refresh itself?"),
        refreshes_itself,
        later("It cannot bring back its own use."),
        "nc.ruling.loops",
        may="refresh repair twice",
    ),
    Scene(
        "can Judgment ?@reroll",
        later("Can a die that Judgment has fixed be rerolled?"),
        lambda staging: changes_a_judgment(staging, DOLL, REROLL),
        later("Judgment fixes the die, but Support and Hinder still change the result."),
        "nc.maneuver.judgment",
        may="madness six",
    ),
    Scene(
        "Judgment ?@support|@hinder -?cancel",
        later("Can a check be Supported or Hindered after Judgment?"),
        lambda staging: changes_a_judgment(staging, PAWN, "Foot"),
        later("Judgment fixes the die, but Support and Hinder still change the result."),
        "nc.maneuver.judgment",
        may="six stack",
    ),
    Scene(
        "?Twist_of_Fate crit ?cancel, ?Twist_of_Fate crit -?cancel",
        later("Can Twist of Fate stop a critical?"),
        fate_stops_a_critical,
        later("The attack fails, whatever was rolled."),
        "nc.maneuver.twist-of-fate",
    ),
    Scene(
        "?Skinny @hinder ?cancel|ignore, can ?Skinny @hinder",
        later("Can Skinny cancel a Hinder?"),
        skinny_voids,
        later("It cancels one Hinder on her own check."),
        "nc.maneuver.skinny",
        may="answer",
    ),
    Scene(
        "can Zombie_Bomb ?@check|@reroll",
        later("Does Zombie Bomb have a Check timing?"),
        bomb_has_check_timing,
        later("Its result is fixed, so no die is rolled."),
        "nc.maneuver.zombie-bomb",
        may="broken",
    ),
    Scene(
        "?@hinder-move Angel_of_Eden|Gathering_in_Elysium|Fall_Into_Hades -?ignore ?cancel, can ?@hinder-move "
        "Angel_of_Eden|Gathering_in_Elysium|Fall_Into_Hades",
        later("Can Hinder Move stop a maneuver that places someone in an area?"),
        lambda staging: not gets_past_hinder_move(staging),
        later("Being placed in an area does not count as moving."),
        "nc.fx.move",
        may="answer",
    ),
)
