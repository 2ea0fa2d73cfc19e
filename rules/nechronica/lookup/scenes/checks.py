"""Dice, and what changes them."""

from engine.common.language import later
from rules.nechronica.lookup.question import Question, has, place, side
from rules.nechronica.lookup.scenes.scene import Scene
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER, Staging, fetters
from rules.nechronica.model import events
from rules.nechronica.model.terms import REROLL


def rerolls(staging: Staging, roller: str, unit: str, **changes: dict[str, bool]) -> bool:
    stage = staging([roller], **changes).use(roller, "Axe", DOLL if roller == PAWN else PAWN)
    return not stage.until("check").refusal(unit, REROLL)


def rerolls_twice(staging: Staging) -> bool:
    return not staging([DOLL]).use(DOLL, "Axe", PAWN).until("check").use(DOLL, REROLL).refusal(DOLL, REROLL)


def reroll_keeps(staging: Staging) -> bool:
    stage = staging([DOLL]).use(DOLL, "Axe", PAWN).until("check").use(DOLL, "Forearm").use(DOLL, REROLL)
    return bool(stage.told(events.Rolled)[-1].bonuses)


def supports_herself(staging: Staging) -> bool:
    return not staging([DOLL]).use(DOLL, "Axe", PAWN).until("check").refusal(DOLL, "Forearm", DOLL)


def hindered(staging: Staging, face: int, support: str | None = None) -> int:
    stage = staging([PAWN], face=face).use(PAWN, "Axe", DOLL).until("check")
    if support:
        stage.use(PAWN, support)
    rolled = stage.use(DOLL, "Foot").told(events.Rolled)[-1]
    return int(max(rolled.dice) + sum(bonus.by for bonus in rolled.bonuses))


def extra_damage(staging: Staging, supported: bool) -> bool:
    """A Jaw deals 1 damage."""
    stage = staging([DOLL], face=10).use(DOLL, "Jaw", PAWN).until("check")
    if supported:
        stage.use(DOLL, "Forearm")
    return bool(sum(event.count for event in stage.until().told(events.Broke)) > 1)


def keeps_old_die(staging: Staging) -> bool:
    stage = staging([DOLL]).use(DOLL, "Axe", PAWN).until("check")
    stage.face = 3
    return stage.use(DOLL, REROLL).until().hurt(PAWN)


def rerolls_on_another_fetter(staging: Staging) -> bool:
    stage = staging([DOLL], Doll=fetters(1, 1)).use(DOLL, "Axe", PAWN).until("check")
    stage.use(DOLL, REROLL, option=SISTER).refusal(DOLL, REROLL, option="Treasure")
    return stage.battle.units[DOLL].fetters[1].madness > 1


def rerolls_a_fumble(staging: Staging) -> bool:
    return staging([DOLL], face=1).use(DOLL, "Axe", PAWN).allows(DOLL, REROLL)


def support_mends_a_fumble(staging: Staging) -> bool:
    return not staging([DOLL], face=1).use(DOLL, "Axe", PAWN).then(DOLL, "Forearm").until().told(events.Broke)


def support_makes_a_hit(staging: Staging) -> bool:
    return staging([DOLL], face=5).use(DOLL, "Axe", PAWN).then(DOLL, "Forearm").until().hurt(PAWN)


def modifier_moves_the_hit(staging: Staging) -> bool:
    """An 8 hits the Torso."""
    stage = staging([DOLL], face=8).use(DOLL, "Axe", PAWN).then(DOLL, "Forearm").until()
    return bool(stage.told(events.Broke)[0].location != "Torso")


def hits_on(staging: Staging, face: int) -> bool:
    return staging([DOLL], face=face).use(DOLL, "Axe", PAWN).until().hurt(PAWN)


def picks(staging: Staging, face: int) -> str | None:  # not shown
    """Who picks the location of the pawn's attack. A Metal Bar adds 1 to the die."""
    stage = staging([PAWN], ["Metal Bar"], face - 1).use(PAWN, "Metal Bar", DOLL).until()
    picker: str | None = stage.told(events.CheckClosed)[0].prospect.blows[0].picker
    return picker


def _hinder_stops_any_attack(question: Question) -> bool:
    """Not the other way round, nor about one weapon, whose bonus could matter."""
    leads = has(question.asked[: place(question.asked, "cancel", "fail")], "@hinder")
    any_weapon = all(word.maneuver == "attack" for word in question.words if "@attack" in word)
    return leads and any_weapon and (question.asks("can") or question.has("six"))


def _is_one_check(question: Question) -> bool:
    return not question.has_in_a_row("another|different", "@attack")


def support_lasts(staging: Staging) -> bool:
    stage = staging([DOLL]).use(DOLL, "Jaw", PAWN).then(DOLL, "Forearm").until().until_due(DOLL)
    return bool(stage.use(DOLL, "Jaw", PAWN).until("check").told(events.Rolled)[-1].bonuses)


def hinder_offsets_support(staging: Staging) -> bool:
    return hindered(staging, 6, "Forearm") == 6


SCENES = (  # not shown
    Scene(
        "enemy ?@reroll -?ally -?we -?class-name -?hit",
        later("Can a pawn buy a reroll?"),
        lambda staging: rerolls(staging, PAWN, PAWN),
        later("A pawn has no fetters to pay with."),
        "nc.enemy.no-madness",
        may="@hinder @support fail madness pay must",
        only_if=lambda question: (
            question.asks("can") and has(question.asked[: place(question.asked, "@reroll")], "enemy")
        ),
    ),
    Scene(
        "can ?@reroll ?enemy ?me -?after -?@hinder -?against, can ?@reroll ?me ?ally",
        later("Can you buy a reroll of someone else's die?"),
        lambda staging: rerolls(staging, DOLL, SISTER),
        later("Only the Doll who rolled can buy a reroll."),
        "nc.check.madness-reroll",
        may="madness pay",
        only_if=lambda question: not question.asks("against", "after") or question.asks("roll"),
    ),
    Scene(
        "can @reroll fetter different|another|two",
        later("Can a second reroll of one check go on another fetter?"),
        rerolls_on_another_fetter,
        later("Each reroll costs a Madness Point, on the same fetter."),
        "nc.check.madness-reroll",
        may="twice two madness different pay",
        only_if=_is_one_check,
    ),
    Scene(
        "must @reroll fetter ?same",
        later("Must every reroll of one check go on the same fetter?"),
        lambda staging: not rerolls_on_another_fetter(staging),
        later("Each reroll costs a Madness Point, on the same fetter."),
        "nc.check.madness-reroll",
        may="twice two madness pay",
        only_if=_is_one_check,
    ),
    Scene(
        "can @reroll ?old-roll, can @reroll worse ?keep|take-back",
        later("Can you keep the old die after a reroll?"),
        keeps_old_die,
        later("A reroll stands even when it is worse."),
        "nc.ruling.madness",
        may="worse first",
    ),
    Scene(
        "must @reroll worse|another ?keep|roll",
        later("Does a reroll stand even when it is worse?"),
        lambda staging: not keeps_old_die(staging),
        later("A reroll stands even when it is worse."),
        "nc.ruling.madness",
        may="worse",
    ),
    Scene(
        "does @reroll @support|@hinder|bonus -before -first -twice, can @reroll ?keep ?@support|@hinder|bonus",
        later("Do Support and Hinder still count after a reroll?"),
        reroll_keeps,
        later("A reroll changes only the die, so Support and Hinder still count."),
        "nc.check.reroll-keeps-mods",
        may="bonus penalty two one",
        only_if=lambda question: not (question.asks("another") and question.asks("@attack")),
        opposite=later("Does a reroll wipe out Support and Hinder?"),
    ),
    Scene(
        "can ?@reroll ?twice|keep|two, can @reroll ?twice|another",
        later("Can one check be rerolled twice?"),
        rerolls_twice,
        later("Each reroll costs a Madness Point, on the same fetter."),
        "nc.check.madness-reroll",
        may="fail madness twice two",
        only_if=_is_one_check,
    ),
    Scene(
        "can ?@reroll fumble|one",
        later("Can a critical failure be rerolled?"),
        rerolls_a_fumble,
        later("Only the number left when Check timing closes counts."),
        "nc.check.madness-reroll",
        may="madness number",
    ),
    Scene(
        "?@support fumble|one ?cancel|dodge, can ?@support fumble|one",
        later("Can Support undo a critical failure?"),
        support_mends_a_fumble,
        later("Only the number left when Check timing closes counts."),
        "nc.check.resolve",
        may="number",
    ),
    Scene(
        "?@hinder crit ?cancel|reduce, can ?@hinder crit",
        later("Can Hinder take a critical away?"),
        lambda staging: hindered(staging, 10, "Forearm") <= 10,
        later("Only the number left when Check timing closes counts."),
        "nc.check.resolve",
        may="number",
    ),
    Scene(
        "?@hinder ?cancel|fail ?hit|@attack|six -@move -?me|be, can ?@hinder ?cancel|fail ?hit|@attack|six -@move",
        later("Can Hinder turn a hit into a miss?"),
        lambda staging: hindered(staging, 6) < 6,
        later("It does if the result ends at 5 or less."),
        "nc.check.resolve",
        may="number",
        only_if=_hinder_stops_any_attack,
    ),
    Scene(
        "can ?@support ?fail|five ?hit",
        later("Can Support turn a miss into a hit?"),
        support_makes_a_hit,
        later("Only the number left when Check timing closes counts."),
        "nc.check.resolve",
        may="push number",
    ),
    Scene(
        "?@support|@hinder ?location -limb",
        later("Can Support or Hinder move a hit to another location?"),
        modifier_moves_the_hit,
        later("The number left when Check timing closes gives the location."),
        "nc.check.support",
        may="ally self push different",
    ),
    Scene(
        "?crit eleven -pick -excess, ?crit ?@support|bonus can|ten -spirit -excess",
        later("Is a 10 that Support raises to 11 a critical?"),
        lambda staging: extra_damage(staging, supported=True),
        later("A critical takes a result of 11 or more, whatever the die shows."),
        "nc.check.grade",
        may="ten push automatically bonus @support",
    ),
    Scene(
        "does ?crit ten -@support",
        later("Is a 10 with no modifier a critical?"),
        lambda staging: extra_damage(staging, supported=False),
        later("A critical takes a result of 11 or more, whatever the die shows."),
        "nc.check.grade",
        may="automatically",
    ),
    Scene(
        "does crit|eleven ?excess|bonus|push ?damage -spirit -twice, does ?crit ?damage -spirit -@defend -double",
        later("Does a critical deal extra damage?"),
        lambda staging: extra_damage(staging, supported=True),
        later("Each point of the result over 10 adds 1 damage."),
        "nc.attack.crit-bonus",
        may="eleven",
    ),
    Scene(
        "six ?pick enemy -crit -Dead_on_Target",
        later("Does the defender pick the location on a 6?"),
        lambda staging: picks(staging, 6) == DOLL,
        later("On 6 the defender picks the location, and on 11 or more the attacker does."),
        "nc.attack.table",
        may="location",
        only_if=lambda question: side(question.context) == "pawns" and side(question.asked) != "pawns",
    ),
    Scene(
        "crit|eleven ?pick -enemy",
        later("Does the attacker pick the location of a critical?"),
        lambda staging: picks(staging, 11) == PAWN,
        later("On 6 the defender picks the location, and on 11 or more the attacker does."),
        "nc.attack.table",
        may="location eleven",
    ),
    Scene(
        "does ?six ?hit -ally",
        later("Does a result of 6 hit?"),
        lambda staging: hits_on(staging, 6),
        later("A check succeeds on 6 or more."),
        "nc.attack.table",
    ),
    Scene(
        "does ?five ?hit",
        later("Does a result of 5 hit?"),
        lambda staging: hits_on(staging, 5),
        later("A check succeeds on 6 or more."),
        "nc.attack.table",
    ),
    Scene(
        "must ?@check early",
        later("Must a Check maneuver be declared before the roll?"),
        lambda staging: not supports_herself(staging),
        later("Check timing stays open after the roll until everyone has passed."),
        "nc.check.window",
        may="see",
    ),
    Scene(
        "?@hinder ?@support ?cancel",
        later("Do Support and Hinder of the same size offset each other?"),
        hinder_offsets_support,
        later("Support adds its number to the check, and Hinder takes its number off."),
        "nc.check.support",
        only_if=lambda question: not any(word.maneuver[:1].isupper() for word in question.words),
    ),
    Scene(
        "does @support|@hinder ?keep|resolve ?another ?@attack|roll -chain -@reroll -same -stack",
        later("Does Support or Hinder carry over to the next attack?"),
        support_lasts,
        later("Each attack has a Check timing of its own."),
        "nc.resolve.per-maneuver",
        may="bonus",
    ),
    Scene(
        "does fumble ?still @support|bonus|one",
        later("Is a 1 still a critical failure when something is added to it?"),
        lambda staging: not support_mends_a_fumble(staging),
        later("Only the number left when Check timing closes counts."),
        "nc.check.grade",
        may="number bonus",
        only_if=lambda question: sum("fumble" in word for word in question.words) == 2,
    ),
)
