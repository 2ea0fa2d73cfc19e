"""Madness Points and fetters."""

from engine.common.language import later
from rules.nechronica.lookup.scenes.scene import Scene
from rules.nechronica.lookup.stage import BODY, DOLL, PAWN, SISTER, Stage, Staging, fetters
from rules.nechronica.model import events
from rules.nechronica.model.terms import REROLL, WAIT


def dependents_stack(staging: Staging) -> bool:
    mad = [{"toward": toward, "type": "Dependent", "madness": 4} for toward in (SISTER, "Treasure")]
    one, two = (staging([DOLL], Doll={"fetters": mad[:n]}).max_ap(DOLL) for n in (1, 2))
    return two < one


def penalty_starts_at_once(staging: Staging) -> bool:
    stage = staging([DOLL], Doll=fetters(4, 3)).use(DOLL, "Axe", PAWN).then(DOLL, REROLL, option="Treasure")
    return stage.battle.units[DOLL].fetters[1].mad


def rerolls_when(staging: Staging, **doll: object) -> bool:
    return staging([DOLL], Doll=doll).use(DOLL, "Axe", PAWN).allows(DOLL, REROLL)


def _madness(stage: Stage) -> int:
    return sum(fetter.madness for fetter in stage.battle.units[DOLL].fetters)


def round_maddens(staging: Staging) -> bool:
    stage = staging([], Doll={"ap": 1}, Sister={"ap": 0}, Pawn={"ap": 0})
    held = _madness(stage)
    return _madness(stage.use(DOLL, WAIT).until_due(DOLL)) > held


def reroll_maddens(staging: Staging) -> bool:
    stage = staging([DOLL]).use(DOLL, "Axe", PAWN)
    held = _madness(stage)
    return _madness(stage.then(DOLL, REROLL)) > held


def reroll_costs_ap(staging: Staging) -> bool:
    """An Axe costs 3."""
    return staging([DOLL]).use(DOLL, "Axe", PAWN).then(DOLL, REROLL).paid(DOLL) > 3


def rerolls_without_ap(staging: Staging) -> bool:
    return staging([], Doll={"ap": 1}, Sister={"ap": 0}, Pawn={"ap": 0}).use(DOLL, "Axe", PAWN).allows(DOLL, REROLL)


def spirit_breaks_parts(staging: Staging) -> bool:
    return staging([PAWN], ["Moan"]).use(PAWN, "Moan", DOLL).until().hurt(DOLL)


def talks_to(staging: Staging, **sister: object) -> bool:
    return not staging([DOLL], ["Maiden"], Sister=sister).refusal(DOLL, "Maiden", SISTER)


def round_maddens_the_annihilated(staging: Staging) -> bool:
    stage = staging([], Doll={"broken": BODY, "ap": 0}, Sister={"ap": 1}, Pawn={"ap": 0})
    held = _madness(stage)
    return _madness(stage.use(SISTER, WAIT).until_due(SISTER)) > held


def round_maddens_a_pawn(staging: Staging) -> bool:
    stage = staging([], Doll={"ap": 1}, Sister={"ap": 0}, Pawn={"ap": 0}).use(DOLL, WAIT).until_due(DOLL)
    return any(event.unit == PAWN for event in stage.told(events.MadnessChanged))


SCENES = (  # not shown
    Scene(
        "dependent ?stack",
        later("Do two mad Dependent fetters add up?"),
        dependents_stack,
        later("Each applies its own penalty."),
        "nc.mad.stack",
        may="mad fetter two penalty max-ap twice",
    ),
    Scene(
        "does mad|madness penalty|mad ?at-once|before, does mad ?penalty ?resolve @attack|roll -?after",
        later("Does a madness penalty start in the middle of a maneuver?"),
        penalty_starts_at_once,
        later("It waits until that maneuver, and all that answers it, is over."),
        "nc.mad.delayed",
        may="@reroll fetter madness penalty before at-once gain between",
    ),
    Scene(
        "can ?@reroll broken-hearted",
        later("Can a Broken-Hearted Doll buy a reroll?"),
        lambda staging: rerolls_when(staging, broken_hearted=True),
        later("A Broken-Hearted Doll fights on, but buys no rerolls."),
        "nc.mad.broken-hearted",
        may="madness",
    ),
    Scene(
        "can ?@reroll no-ap",
        later("Can a madness reroll be bought at 0 AP or less?"),
        rerolls_without_ap,
        later("A reroll is no maneuver, and costs a Madness Point instead of AP."),
        "nc.check.madness-reroll",
        may="madness",
    ),
    Scene(
        "does ?@reroll ?pay ?ap",
        later("Does a madness reroll cost AP?"),
        reroll_costs_ap,
        later("A reroll is no maneuver, and costs a Madness Point instead of AP."),
        "nc.check.madness-reroll",
        may="madness",
    ),
    Scene(
        "does @reroll ?madness ?pay|gain|be",
        later("Does a reroll add a Madness Point?"),
        reroll_maddens,
        later("Each reroll costs a Madness Point, on the same fetter."),
        "nc.check.madness-reroll",
        may="must",
    ),
    Scene(
        "does ?madness ?gain|be|me|we|ally round-end|round -enemy",
        later("Does a Doll gain a Madness Point when the Round ends?"),
        round_maddens,
        later("Every Doll gains one, on a fetter of her choice."),
        "nc.round.end",
        may="gain must one automatically",
    ),
    Scene(
        "does ?spirit ?broken|damage -crit -@damage -madness",
        later("Does a Spirit Attack break parts?"),
        spirit_breaks_parts,
        later("A Spirit Attack deals Madness Points in place of damage."),
        "nc.attack.spirit",
    ),
    Scene(
        "can ?#conversation broken-hearted ally",
        later("Can a conversation check be made toward a Broken-Hearted Doll?"),
        lambda staging: talks_to(staging, broken_hearted=True),
        later("Nobody can make a conversation check toward her."),
        "nc.mad.broken-hearted",
    ),
    Scene(
        "does annihilated ?madness ?gain|be|still",
        later("Does an Annihilated Doll gain a Madness Point when the Round ends?"),
        round_maddens_the_annihilated,
        later("Every Doll on the field gains one, even if she is Annihilated."),
        "nc.ruling.madness",
        may="round-end gain",
    ),
    Scene(
        "?enemy ?madness ?gain|be -?me -?we -?ally -spirit",
        later("Does a pawn gain Madness Points?"),
        round_maddens_a_pawn,
        later("A pawn has no fetters to put them on."),
        "nc.enemy.no-madness",
        may="round-end",
    ),
)
