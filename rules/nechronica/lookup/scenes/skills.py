"""Maneuvers whose own text raises a question that no shape asks."""

from engine.common.language import later
from rules.nechronica.lookup.scenes.scene import Scene
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER, Staging, having
from rules.nechronica.model import events
from rules.nechronica.model.terms import REROLL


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


def saves_a_check(staging: Staging) -> bool:
    stage = staging([DOLL], face=3, Sister=having("Scapegoat")).correct("madness-check", DOLL)
    return not stage.refusal(SISTER, "Scapegoat")


def outlasts_breaking(staging: Staging) -> bool:
    stage = staging([PAWN], Doll=having("Unfazed")).use(PAWN, "Axe", DOLL).until().until_due(DOLL)
    return not stage.refusal(DOLL, "Fist", PAWN)


def fumbles_a_shot(staging: Staging) -> bool:  # not shown
    stage = staging([DOLL], face=1, Doll=having("Rear Guard's Pride", "Handcannon")).use(DOLL, "Handcannon", PAWN)
    return bool(stage.until().told(events.Broke))


def refreshes_another(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Delight in Corruption"], Doll={"spent": ["Foot"]}).use(PAWN, "Axe", DOLL)
    parts = stage.then(DOLL, "Delight in Corruption").until().battle.units[DOLL].parts
    return not any(part.spent for part in parts if part.name == "Foot")


def hindered_from_her_area(staging: Staging) -> bool:  # not shown
    return staging([DOLL], Doll=having("Throne of the Void")).use(DOLL, "Axe", PAWN).allows(PAWN, "Foot")


def reuses(staging: Staging, by: str, **doll: object) -> bool:
    """The pawn's attack gives her the chance to use `by` and then her spent Scales."""
    parts = {"parts": [{"name": "Scales", "location": "Legs"}], "spent": ["Scales"]}
    return staging([PAWN], [by], Doll=parts | doll).use(PAWN, "Axe", DOLL).then(DOLL, by).allows(DOLL, "Scales")


def discounts_a_rapid(staging: Staging) -> bool:  # not shown
    stage = staging([DOLL], Doll=having("Even Unto Tartarus")).correct("area", DOLL, "Tartarus")
    return stage.use(DOLL, "Concentration").paid(DOLL) < 2


def anticipates_an_auto(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Anticipate", "Super Strength"]).use(PAWN, "Jaw", DOLL)
    return not stage.refusal(DOLL, "Anticipate")


def lullaby_always_applies(staging: Staging) -> bool:
    stage = staging([DOLL], ["Lullaby", "Handcannon"]).use(DOLL, "Handcannon", PAWN).until("check")
    return bool(stage.told(events.Rolled)[0].bonuses)


def gambit_drains(staging: Staging) -> bool:  # not shown
    stage = staging([DOLL], ["Pawn's Gambit", "Tentacles"]).use(DOLL, "Pawn's Gambit", PAWN, to="Hades")
    return bool(stage.use(PAWN, "Tentacles", PAWN).until().told(events.ApLost))


def defenders_add_up(staging: Staging) -> bool:  # not shown
    """A Spine costs 1."""
    eden = {"area": "Eden"}
    dolls = eden | having("Defender of Eden")
    return staging([PAWN], Doll=dolls, Sister=dolls, Pawn=eden).use(PAWN, "Spine").paid(PAWN) == 3


def fumbles_a_swing(staging: Staging) -> bool:  # not shown
    stage = staging([DOLL], face=1, Doll=having("Rear Guard's Pride")).use(DOLL, "Axe", PAWN)
    return bool(stage.until().told(events.Broke))


SCENES = (  # not shown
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
        "can Judgment ?@reroll|Dance_of_Death|Reckless",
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
        "?@hinder-move Angel_of_Eden|Gathering_in_Elysium|Fall_Into_Hades ?cancel, can ?@hinder-move "
        "Angel_of_Eden|Gathering_in_Elysium|Fall_Into_Hades",
        later("Can Hinder Move stop a maneuver that places someone in an area?"),
        lambda staging: not gets_past_hinder_move(staging),
        later("Being placed in an area does not count as moving."),
        "nc.fx.move",
        may="answer",
    ),
    Scene(
        "can ?Scapegoat ally ?#madness ?cancel ?fail, can ?Scapegoat ally ?#madness ?fail",
        later("Can Scapegoat save a sister's failed madness check?"),
        saves_a_check,
        later("It turns the check into a success, for a Madness Point of her own."),
        "nc.maneuver.scapegoat",
        may="cancel fail fumble",
        only_if=lambda question: not question.asks("self"),
    ),
    Scene(
        "Unfazed broken ?still|keep|@attack|part -next-round -last-round",
        later("With Unfazed, does a part still work later in the Round in which it broke?"),
        outlasts_breaking,
        later("Her parts keep working until the end of that Round."),
        "nc.maneuver.unfazed",
        may="earlier-count limb @check @damage @rapid",
    ),
    Scene(
        "Rear_Guard's_Pride fumble -melee -unarmed",
        later("Can a Ranged or Blast attack fail critically with Rear Guard's Pride?"),
        fumbles_a_shot,
        later("Her Ranged and Blast attacks never fail critically."),
        "nc.maneuver.rear-guard-s-pride",
        opposite=later("Does Rear Guard's Pride stop a critical failure with a Ranged or Blast attack?"),
        only_if=lambda question: question.asks("fumble"),
    ),
    Scene(
        "?Delight_in_Corruption @rapid|@check|@damage ?refresh|twice|be",
        later("Can Delight in Corruption bring back a spent maneuver?"),
        refreshes_another,
        later("It lets one spent maneuver be used again."),
        "nc.maneuver.delight-in-corruption",
        may="refresh twice",
    ),
    Scene(
        "Throne_of_the_Void @hinder range-0",
        later("Can a pawn in her area Hinder a Doll with Throne of the Void?"),
        hindered_from_her_area,
        later("She ignores Hinder and Hinder Move from enemies in her own area."),
        "nc.maneuver.throne-of-the-void",
        opposite=later("Does Throne of the Void stop a Hinder from a pawn in her area?"),
    ),
    Scene(
        "can Delight_in_Corruption ?twice -?Delight_in_Corruption",
        later("Can Delight in Corruption bring back a spent maneuver?"),
        lambda staging: reuses(staging, "Delight in Corruption"),
        later("It lets one spent maneuver be used again."),
        "nc.maneuver.delight-in-corruption",
        may="@rapid @check @damage",
        only_if=lambda question: question.has("@rapid", "@check", "@damage"),
    ),
    Scene(
        "Tuning ?twice broken|part|already",
        later("Does Tuning bring back a spent maneuver?"),
        lambda staging: reuses(staging, "Tuning", broken=["Scales"]),
        later("It makes a broken part work, but what was spent stays spent."),
        "nc.maneuver.tuning",
        may="@rapid @check @damage broken at-once",
        only_if=lambda question: question.has("part", "@rapid", "@check", "@damage"),
    ),
    Scene(
        "Even_Unto_Tartarus @rapid ?discount|resolve|reduce",
        later("Does Even Unto Tartarus make a Rapid cheaper when it stands in for an Action?"),
        discounts_a_rapid,
        later("It gets no discount that is only for Action maneuvers."),
        "nc.use.rapid-as-action",
        may="%action stack discount pay",
    ),
    Scene(
        "?Anticipate @auto ?cancel, can ?Anticipate ?@auto",
        later("Can Anticipate cancel an Auto?"),
        anticipates_an_auto,
        later("An Auto is never declared, so there is nothing to answer."),
        "nc.maneuver.anticipate",
    ),
    Scene(
        "can Lullaby ?cancel|ignore -enemy -Anticipate",
        later("Can Lullaby be left off an attack?"),
        lambda staging: not lullaby_always_applies(staging),
        later("An Auto that does not say “may” always applies."),
        "nc.use.auto-optional",
        may="penalty",
    ),
    Scene(
        "Pawn's_Gambit cancel|@hinder-move ?drain",
        later("Does Pawn's Gambit still take AP if its Move is stopped?"),
        gambit_drains,
        later("The target loses 2 AP even if the Move is stopped."),
        "nc.maneuver.pawn-s-gambit",
        may="@move @hinder-move cancel",
        opposite=later("Does stopping Pawn's Gambit's Move save the AP?"),
    ),
    Scene(
        "Defender_of_Eden ?stack",
        later("Do two Defenders of Eden add up?"),
        defenders_add_up,
        later("Each adds 1 to what a pawn in Eden pays."),
        "nc.maneuver.defender-of-eden",
        may="two",
    ),
    Scene(
        "Rear_Guard's_Pride fumble melee|unarmed",
        later("Can a Melee or Unarmed attack fail critically with Rear Guard's Pride?"),
        fumbles_a_swing,
        later("Her Ranged and Blast attacks never fail critically."),
        "nc.maneuver.rear-guard-s-pride",
        opposite=later("Does Rear Guard's Pride stop a critical failure with a Melee or Unarmed attack?"),
        only_if=lambda question: question.asks("fumble"),
    ),
)
