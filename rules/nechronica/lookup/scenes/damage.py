"""Damage timing, and what damage breaks."""

from engine.common.language import later
from rules.nechronica.lookup.question import has, side
from rules.nechronica.lookup.scenes.scene import Scene
from rules.nechronica.lookup.stage import DOLL, ONE_ARM, PAWN, SISTER, Staging
from rules.nechronica.model import events


def effect_gets_through(staging: Staging, guard: str) -> bool:
    stage = staging([PAWN], ["Shotgun", guard]).use(PAWN, "Shotgun", DOLL).until("damage").use(DOLL, guard)
    return len(stage.until().told(events.Broke)) > 1


def guards(staging: Staging, attack: str, target: str, unit: str, guard: str) -> bool:
    stage = staging([PAWN], [attack, guard]).use(PAWN, attack, target).until("damage")
    return not stage.refusal(unit, guard)


def spills(staging: Staging) -> bool:
    stage = staging([DOLL], Pawn=ONE_ARM).use(DOLL, "Axe", PAWN).until()
    return any(event.location != "Arms" for event in stage.told(events.Broke))


def defends_a_cost(staging: Staging) -> bool:  # not shown
    stage = staging([DOLL], ["Distorted Power"]).use(DOLL, "Distorted Power", PAWN).until("damage")
    return not stage.refusal(PAWN, "Metal Case")


def defends_any_location(staging: Staging) -> bool:
    """A 9 hits the Arms."""
    stage = staging([PAWN], Doll={"parts": [{"name": "Scales", "location": "Torso"}]}).use(PAWN, "Jaw", DOLL)
    return not stage.until("damage").use(DOLL, "Scales").until().hurt(DOLL)


def repairs_treasure(staging: Staging) -> bool:  # not shown
    lost = {"parts": [{"name": "Treasure", "location": "Legs"}], "broken": ["Treasure"]}
    return not staging([DOLL], ["Remain Dead"], Doll=lost).use(DOLL, "Axe", PAWN).refusal(DOLL, "Remain Dead")


def defends_after_protecting(staging: Staging) -> bool:
    stage = staging([PAWN], ["Protect", "Scales"]).use(PAWN, "Axe", DOLL).then(SISTER, "Protect")
    return stage.allows(SISTER, "Scales")


def protector_takes_effects(staging: Staging) -> bool:
    stage = staging([PAWN], ["Protect", "Katana"]).use(PAWN, "Katana", DOLL).then(SISTER, "Protect").until()
    return any(event.unit == SISTER for event in stage.told(events.Rolled))


def protector_keeps_the_location(staging: Staging) -> bool:
    """A 9 hits the Arms."""
    stage = staging([PAWN], ["Protect"]).use(PAWN, "Axe", DOLL).then(SISTER, "Protect").until()
    return [(event.unit, event.location) for event in stage.told(events.Broke)] == [(SISTER, "Arms")]


def defends_once_broken(staging: Staging) -> bool:
    stage = staging([PAWN], ["Scales"]).use(PAWN, "Axe", DOLL)
    while stage.same_count and not stage.hurt(DOLL):
        stage.advance()
    return not stage.refusal(DOLL, "Scales")


def victim_picks_parts(staging: Staging) -> bool:
    stage = staging([PAWN]).use(PAWN, "Jaw", DOLL).until("damage")
    while stage.prompt == "damage":
        stage.advance()
    return not stage.hurt(DOLL) and list(stage.game.waiting) == [stage.battle.units[DOLL].seat]


def broken_auto_works(staging: Staging) -> bool:
    return staging([DOLL], Doll={"broken": ["Brain"]}).max_ap(DOLL) == staging([DOLL]).max_ap(DOLL)


def fights_headless(staging: Staging) -> bool:
    return not staging([DOLL], Doll={"broken": ["Brain", "Eyeballs", "Jaw"]}).refusal(DOLL, "Fist", PAWN)


def passes_it_back(staging: Staging) -> bool:
    return staging([PAWN], ["Protect"]).use(PAWN, "Axe", DOLL).then(SISTER, "Protect").allows(DOLL, "Protect")


SCENES = (  # not shown
    Scene(
        "zero ?effect, does zero effect ?cancel|resolve|still",
        later("Does an added effect apply when the damage is 0?"),
        lambda staging: effect_gets_through(staging, "Scales"),
        later("An attack that deals 0 damage has no added effects."),
        "nc.damage.zero-no-effects",
        may="@defend reduce must cancel",
        opposite=later("Does Defending down to 0 damage stop an added effect?"),
        only_if=lambda question: not (question.has_in_a_row("effect", "cancel") and question.asks("zero")),
    ),
    Scene(
        "?Protect area -?cancel, ?Protect area ?cancel",
        later("Can Protect be used against an Area attack?"),
        lambda staging: guards(staging, "Dynamite", "Limbo", SISTER, "Protect"),
        later("Protect does not work against Area."),
        "nc.fx.protect",
        may="answer",
        only_if=lambda question: not has(question.told[:1], "me"),
    ),
    Scene(
        "?Protect spirit -?cancel, ?Protect spirit ?cancel",
        later("Can Protect be used against a Spirit Attack?"),
        lambda staging: guards(staging, "Moan", DOLL, SISTER, "Protect"),
        later("A Spirit Attack has no Damage timing."),
        "nc.attack.spirit",
        may="answer madness",
    ),
    Scene(
        "?@damage|Meat_Shield spirit -?cancel, ?@damage|Meat_Shield spirit ?cancel",
        later("Can Defend be used against a Spirit Attack?"),
        lambda staging: guards(staging, "Moan", DOLL, DOLL, "Scales"),
        later("A Spirit Attack has no Damage timing."),
        "nc.attack.spirit",
        may="answer madness reduce",
    ),
    Scene(
        "?@defend|Protect pay broken|damage, ?@defend|Protect "
        "Distorted_Power|Vortex_of_Destruction|Made_to_be_Broken, ?@defend|Protect "
        "Jet_Nozzle|Reckless|Corpse_Style broken",
        later("Can a part that is broken by a cost or an effect be Defended?"),
        defends_a_cost,
        later("That is not damage, so there is no Damage timing."),
        "nc.use.break-is-not-damage",
        may="answer reduce broken pay",
    ),
    Scene(
        "can ?@damage broken after -?broken -pay",
        later("Can a Damage maneuver be declared once the parts have broken?"),
        defends_once_broken,
        later("Damage timing closes before any part breaks."),
        "nc.damage.window",
        may="broken",
    ),
    Scene(
        "?@defend location -excess -spill -see",
        later("Does Defend work on a hit to another location?"),
        defends_any_location,
        later("It works on any location, wherever its own part is."),
        "nc.fx.defend",
        may="different limb",
    ),
    Scene(
        "can Protect ?@defend -?Protect, can ?Protect ?@defend",
        later("Can Defend be used on damage that was taken with Protect?"),
        defends_after_protecting,
        later("The protector gets a new Damage timing, so Defend can be used before the switch or after it."),
        "nc.fx.protect",
        may="ally stack first",
    ),
    Scene(
        "does Protect ?effect",
        later("Does the protector suffer the attack's added effects?"),
        protector_takes_effects,
        later("The protector is hit in the same location, with every effect that the attack still has."),
        "nc.ruling.protect",
        may="spill must",
        opposite=later("Does Protect cancel the attack's added effects?"),
    ),
    Scene(
        "does Protect ?same ?location",
        later("Is the protector hit in the same location?"),
        protector_keeps_the_location,
        later("The protector is hit in the same location, with every effect that the attack still has."),
        "nc.ruling.protect",
    ),
    Scene(
        "can ?@damage|Protect|Meat_Shield fail -?fail enemy|@attack, can ?Unlimited_Destruction|Calamity fail",
        later("Is there a Damage timing after a miss?"),
        lambda staging: staging([PAWN], face=3).use(PAWN, "Axe", DOLL).until("damage").prompt == "damage",
        later("Damage timing follows only a hit."),
        "nc.check.resolve",
        may="fail",
        only_if=lambda question: (
            side(question.context) != "dolls" or question.asks("@boost", "Unlimited_Destruction", "Calamity")
        ),
    ),
    Scene(
        "does damage ?spill|location excess|spill -explosive -crit, does ?excess ?damage -crit -eleven -legion "
        "-horror -@boost",
        later("Does excess damage spread to another location?"),
        spills,
        later("Damage beyond a location's last part is wasted."),
        "nc.damage.no-overflow",
        may="excess location different",
        opposite=later("Is excess damage wasted?"),
    ),
    Scene(
        "?pick ?part ?broken|lose -?enemy -crit",
        later("Does the victim pick which parts break?"),
        victim_picks_parts,
        later("Whoever plays the victim picks the parts, in the location that was hit."),
        "nc.damage.break",
        may="broken",
    ),
    Scene(
        "repair Treasure",
        later("Can a Treasure be repaired?"),
        repairs_treasure,
        later("Nothing repairs a Treasure."),
        "nc.fx.repair",
        may="broken battle-end lose",
    ),
    Scene(
        "does @auto broken -Extra_Legs -Unfazed -Limiter -at-once",
        later("Does a broken part's Auto keep working?"),
        broken_auto_works,
        later("A broken part's maneuver cannot be used."),
        "nc.use.broken",
        may="bonus max-ap",
        opposite=later("Does a broken part's Auto stop working?"),
        only_if=lambda question: not question.asks("broken"),
    ),
    Scene(
        "can limb broken|kill|lose ?@attack|@action|keep -?limb -weapon -part -?against -?with",
        later("Can a Doll fight on with a whole location broken?"),
        fights_headless,
        later("Losing her Head, or any other one location, does not stop her."),
        "nc.basics.death",
        only_if=lambda question: not any(word.maneuver not in ("", "attack", "action") for word in question.words),
    ),
    Scene(
        "can Protect ?Protect ?same|answer ?self|me",
        later("Can damage that was taken with Protect be Protected back?"),
        passes_it_back,
        later("Damage can never be handed back to someone it was taken from."),
        "nc.ruling.protect",
        may="ally self answer",
        only_if=lambda question: has(question.told, "Protect") and has(question.asked[:2], "ally"),
    ),
)
