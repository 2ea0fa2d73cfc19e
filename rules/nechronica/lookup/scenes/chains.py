"""Chain and its follow-ups."""

from engine.common.answers import Choice
from engine.common.language import later
from rules.nechronica.lookup.question import Question, has, place
from rules.nechronica.lookup.scenes.scene import Scene
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER, Stage, Staging
from rules.nechronica.model import events
from rules.nechronica.model.terms import NECROMANCER


def chain_retargets(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Bone Spear"]).use(PAWN, "Bone Spear", DOLL)
    while stage.same_count and not stage.offers(SISTER):
        stage.advance()
    return stage.same_count


def chain_has_check_timing(staging: Staging) -> bool:  # not shown
    return follow_up(staging([PAWN], ["Bone Spear"]).use(PAWN, "Bone Spear", DOLL)).prompt == "check"


def follow_up(stage: Stage) -> Stage:
    """Go on until the pawn has rolled its Chain attack."""
    while stage.same_count and sum(event.first for event in stage.told(events.Rolled)) < 2:
        if stage.offers(SISTER):
            stage.answer(NECROMANCER, Choice(option=SISTER))
        else:
            stage.advance()
    return stage


def chains(staging: Staging, face: int) -> bool:  # not shown
    """Any damage is Defended away."""
    stage = staging([PAWN], ["Bone Spear"], face).use(PAWN, "Bone Spear", DOLL)
    while stage.same_count and not stage.offers(SISTER):
        if stage.prompt != "damage" or stage.refusal(DOLL, "Metal Case"):
            stage.advance()
    return stage.same_count


def support_reaches_chain(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Bone Spear"], 8).use(PAWN, "Bone Spear", DOLL).until("check").use(PAWN, "Forearm")
    return bool(follow_up(stage).told(events.Rolled)[-1].bonuses)


def asks_for_rapids_between(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Bone Spear"]).use(PAWN, "Bone Spear", DOLL).until("check")
    while stage.same_count and stage.prompt != "rapid":
        if stage.offers(SISTER):
            stage.answer(NECROMANCER, Choice(option=SISTER))
        else:
            stage.advance()
    return stage.same_count


def follow_up_costs(staging: Staging) -> bool:  # not shown
    """A Bone Spear costs 2."""
    return follow_up(staging([PAWN], ["Bone Spear"]).use(PAWN, "Bone Spear", DOLL)).paid(PAWN) > 2


def defend_reaches_chain(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Bone Spear", "Cyborg"]).use(PAWN, "Bone Spear", DOLL).then(DOLL, "Cyborg")
    while stage.same_count and not stage.offers(DOLL):
        stage.advance()
    stage.answer(NECROMANCER, Choice(option=DOLL))
    return not stage.until().hurt(DOLL)


def finishes_first(staging: Staging) -> bool:  # not shown
    """The Doll's Chain is declared last, so it begins first."""
    stage = staging([SISTER, DOLL], ["Bone Spear"]).use(SISTER, "Jaw", PAWN).use(DOLL, "Bone Spear", PAWN)
    while stage.same_count and not stage.offers(PAWN):
        stage.advance()
    return stage.same_count and all(event.unit == DOLL for event in stage.told(events.Rolled))


def must_follow_up(staging: Staging) -> bool:  # not shown
    return staging([PAWN], ["Bone Spear"]).use(PAWN, "Bone Spear", DOLL).until().rolls("attack") > 1


def _is_the_chainers_roll(question: Question) -> bool:
    """Not so in “does my Chain end if he misses”."""
    return not (question.has_in_a_row("me", "chain") and question.has_in_a_row("enemy", "fail|fumble"))


SCENES = (  # not shown
    Scene(
        "chain fumble",
        later("Can a Chain go on after a critical failure?"),
        lambda staging: chains(staging, 1),
        later("The first failed check ends a Chain."),
        "nc.fx.chain",
        may="first two another excess one",
        opposite=later("Does a critical failure end a Chain?"),
        only_if=lambda question: _is_the_chainers_roll(question) and not question.asks("ally", "self"),
    ),
    Scene(
        "chain fail -?@reroll -@check",
        later("Can a Chain go on after a miss?"),
        lambda staging: chains(staging, 3),
        later("The first failed check ends a Chain."),
        "nc.fx.chain",
        may="first two excess",
        opposite=later("Does a miss end a Chain?"),
        only_if=_is_the_chainers_roll,
    ),
    Scene(
        "?chain zero -?zero -effect, ?chain zero @defend|cancel|keep|still -effect",
        later("Can a Chain go on after its damage was all Defended?"),
        lambda staging: chains(staging, 9),
        later("A follow-up needs only a successful check."),
        "nc.ruling.chain",
        may="@defend first reduce cancel",
        opposite=later("Does Defending all the damage end a Chain?"),
    ),
    Scene(
        "does chain @support|@hinder|bonus ?keep|another|still|first, does chain @check ?lose between",
        later("Does Support or Hinder carry over to a Chain follow-up?"),
        support_reaches_chain,
        later("A follow-up is a check of its own, with nothing carried over."),
        "nc.ruling.chain",
        may="between first two stack bonus",
        opposite=later("Are Support and Hinder gone by a Chain follow-up?"),
    ),
    Scene(
        "does chain ?@defend ?keep|another",
        later("Does Defend carry over to a Chain follow-up?"),
        defend_reaches_chain,
        later("A follow-up is a check of its own, with nothing carried over."),
        "nc.ruling.chain",
        may="first two stack",
    ),
    Scene(
        "can chain ?retarget|different, can ?chain ?ally ?aim|another",
        later("Can a Chain follow-up take a new target?"),
        chain_retargets,
        later("A follow-up may go at the same target or a new one."),
        "nc.fx.chain",
        may="two different",
    ),
    Scene(
        "must chain ?same ?aim|enemy",
        later("Must a Chain follow-up keep the same target?"),
        lambda staging: not chain_retargets(staging),
        later("A follow-up may go at the same target or a new one."),
        "nc.fx.chain",
        may="two",
    ),
    Scene(
        "can chain ?@rapid|answer between, can ?@rapid|answer chain -Assassin_Blade -Molotov_Cocktail -@attack",
        later("Can a Rapid be declared between the attacks of a Chain?"),
        asks_for_rapids_between,
        later("No more Rapids can be declared once the first maneuver resolves."),
        "nc.ruling.chain",
        may="answer between two before",
    ),
    Scene(
        "can ?@hinder|@support|@check|@reroll chain -@attack -twice",
        later("Does a Chain follow-up have its own Check timing?"),
        chain_has_check_timing,
        later("Every follow-up is a check of its own."),
        "nc.check.all-checks",
        may="two between",
    ),
    Scene(
        "does chain ?roll|own-roll|%check -@attack",
        later("Does a Chain follow-up have its own Check timing?"),
        chain_has_check_timing,
        later("Every follow-up is a check of its own."),
        "nc.ruling.chain",
        may="must twice two different",
    ),
    Scene(
        "does chain ?pay",
        later("Does a Chain follow-up cost AP?"),
        follow_up_costs,
        later("Follow-ups are free."),
        "nc.fx.chain",
        may="must excess twice",
    ),
    Scene(
        "does chain ?free",
        later("Is a Chain follow-up free?"),
        lambda staging: not follow_up_costs(staging),
        later("Follow-ups are free."),
        "nc.fx.chain",
    ),
    Scene(
        "does ?chain ?before ?another|ally|enemy -effect -@rapid -@damage -@check",
        later("Is a Chain played out before the next Action resolves?"),
        finishes_first,
        later("An attack is played to its end, Chain included, before the next maneuver starts."),
        "nc.ruling.finish-each",
        only_if=lambda question: has(question.asked[: place(question.asked, "before")], "chain"),
    ),
    Scene(
        "?must ?chain -same -aim -roll -enemy -declare",
        later("Must a Chain follow-up be made?"),
        must_follow_up,
        later("Chain lets you attack again, and you may stop."),
        "nc.fx.chain",
    ),
)
