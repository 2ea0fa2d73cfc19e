"""The Count, AP and the Round."""

from engine.common.language import later
from rules.nechronica.lookup.question import Question, has, place, side
from rules.nechronica.lookup.scenes.scene import Scene
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER, Staging, having
from rules.nechronica.model import events
from rules.nechronica.model.terms import NECROMANCER, WAIT


def acts_again_if_free(staging: Staging) -> bool:  # not shown
    return not staging([DOLL], ["Rocket Pack"]).use(DOLL, "Rocket Pack", to="Eden").refusal(DOLL, "Spine")


def debt_carries(staging: Staging) -> bool:
    stage = staging([], Doll={"ap": -2}, Sister={"ap": 1}, Pawn={"ap": 0}).use(SISTER, WAIT).until_due(SISTER)
    return stage.battle.units[DOLL].ap < stage.battle.units[SISTER].ap


def acts_on_count_zero(staging: Staging) -> bool:
    stage = staging([], Doll={"ap": 1}, Sister={"ap": 0}, Pawn={"ap": 0}).use(DOLL, WAIT).until_due(DOLL)
    return stage.battle.round == 1


def two_rapids_on_one_action(staging: Staging) -> bool:
    return not staging([PAWN]).use(PAWN, "Spine").use(DOLL, "Concentration").refusal(SISTER, "Concentration")


def refreshes(staging: Staging) -> bool:
    stage = staging([], Doll={"ap": 1, "spent": ["Forearm"]}, Sister={"ap": 0}, Pawn={"ap": 0}).use(DOLL, WAIT)
    return not any(part.spent for part in stage.until_due(DOLL).battle.units[DOLL].parts)


def auto_works(staging: Staging) -> bool:  # not shown
    """In the middle of her attack, which has left her below 0 AP."""
    stage = staging([], ["God of Death"], Doll={"ap": 1}, Sister={"ap": 0}, Pawn={"ap": 0})
    return not stage.use(DOLL, "Axe", PAWN).until("check").refusal(DOLL, "God of Death")


def spines_add_up(staging: Staging) -> bool:
    stage = staging([DOLL]).use(DOLL, "Spine").until().until_due(DOLL).use(DOLL, "Spine").until_due(DOLL)
    return bool(stage.use(DOLL, "Fist", PAWN).told(events.Declared)[-1].cost == 0)


def reuses_repaired(staging: Staging) -> bool:  # not shown
    stage = staging([DOLL], ["Remain Dead"], Doll={"broken": ["Forearm"], "spent": ["Forearm"]})
    return not stage.use(DOLL, "Axe", PAWN).use(DOLL, "Remain Dead").until("check").refusal(DOLL, "Forearm")


def stops_escape(staging: Staging) -> bool:
    edge = {"area": staging([DOLL]).battle.settings.escape_from}
    stage = staging([DOLL], ["Tentacles"], Doll=edge, Sister=edge, Pawn=edge).use(DOLL, "Bone", to="escape")
    return not stage.use(PAWN, "Tentacles", DOLL).until().told(events.Rolled)


def spine_outlasts_the_round(staging: Staging) -> bool:
    stage = staging([], Doll={"ap": 1}, Sister={"ap": 0}, Pawn={"ap": 0}).use(DOLL, "Spine").until().until_due(DOLL)
    return bool(stage.use(DOLL, "Fist", PAWN).told(events.Declared)[-1].cost < 2)


def spine_keeps(staging: Staging) -> bool:
    stage = staging([DOLL]).use(DOLL, "Spine").until().until_due(DOLL).use(DOLL, WAIT).until_due(DOLL)
    return bool(stage.use(DOLL, "Fist", PAWN).told(events.Declared)[-1].cost < 2)


def spine_discounts_a_reaction(staging: Staging) -> bool:
    stage = staging([DOLL], Sister={"ap": 8}).use(DOLL, "Spine").until().until_due(DOLL).use(DOLL, WAIT)
    return bool(stage.use(SISTER, "Spine").then(DOLL, "Concentration").told(events.Declared)[-1].cost < 2)


def reaction_delays(staging: Staging) -> bool:
    stage = staging([PAWN]).use(PAWN, "Spine")
    due = stage.battle.units[DOLL].ap
    return stage.use(DOLL, "Concentration").battle.units[DOLL].ap < due


def loses_ap_with_the_brain(staging: Staging) -> bool:
    stage = staging([PAWN], face=10).use(PAWN, "Axe", DOLL)
    held = stage.battle.units[DOLL].ap
    return stage.until().battle.units[DOLL].ap < held


def escapes_after(staging: Staging, face: int) -> bool:
    """Whether she may try again that Round, having rolled this."""
    edge = {"area": staging([DOLL]).battle.settings.escape_from}
    stage = staging([DOLL], face=face, Doll=edge).use(DOLL, "Bone", to="escape").until().until_due(DOLL)
    return not stage.refusal(DOLL, "Bone", to="escape")


def rolls_to_escape(staging: Staging) -> bool:
    edge = {"area": staging([DOLL]).battle.settings.escape_from}
    return staging([DOLL], Doll=edge).use(DOLL, "Bone", to="escape").until().rolls("escape") > 0


def keeps_max_ap(staging: Staging) -> bool:
    return staging([DOLL], Doll={"broken": ["Brain"]}).max_ap(DOLL) == staging([DOLL]).max_ap(DOLL)


def refreshes_each_count(staging: Staging) -> bool:
    stage = staging([DOLL]).use(DOLL, "Jaw", PAWN).then(DOLL, "Forearm").until().until_due(DOLL)
    return stage.use(DOLL, "Jaw", PAWN).allows(DOLL, "Forearm")


def escapes_by_a_rapid(staging: Staging) -> bool:
    edge = {"area": staging([DOLL]).battle.settings.escape_from}
    return not staging([PAWN], ["Hopper"], Doll=edge).use(PAWN, "Spine").refusal(DOLL, "Hopper", to="escape")


def reacts_after_waiting(staging: Staging) -> bool:
    return staging([PAWN, DOLL]).use(PAWN, "Spine").use(DOLL, WAIT).allows(DOLL, "Concentration")


def hinder_moves_add_up(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Animal Legs", "Tentacles"]).use(PAWN, "Animal Legs", to="Tartarus")
    return stage.use(DOLL, "Tentacles").use(SISTER, "Tentacles").until().battle.units[PAWN].area == "Limbo"


def higher_ap_acts_first(staging: Staging) -> bool:
    stage = staging([], Doll={"ap": 9}, Sister={"ap": 1}, Pawn={"ap": 8})
    return NECROMANCER not in stage.game.waiting


def picks_the_closing_order(staging: Staging) -> bool:  # not shown
    doll = having("Made to be Broken") | {
        "ap": 1,
        "parts": [{"name": "Maggots", "location": "Legs"}],
        "broken": ["Maggots"],
    }
    stage = staging([], Doll=doll, Sister={"ap": 0}, Pawn={"ap": 0}).use(DOLL, WAIT)
    while stage.battle.round == 1 and not stage.offers("Maggots"):
        stage.advance()
    return stage.battle.round == 1


def _answers_the_wait(question: Question) -> bool:
    """Not so in “can she use a Rapid if I Waited”, or “can I Rapid his attack if she Waits”."""
    aside = question.has_in_a_row("me", "wait") and not question.asks("wait")
    return not (aside or question.asks("@attack", "@move"))


SCENES = (  # not shown
    Scene(
        "free ?@action|@attack|another|twice -@rapid",
        later("Can you declare another Action after one that cost 0?"),
        acts_again_if_free,
        later("Your AP still matches the Count, so you declare again."),
        "nc.action.repeat",
        may="another twice two same-count first @move",
    ),
    Scene(
        "Spine next-round|round-end",
        later("Does Spine's discount last into the next Round?"),
        spine_outlasts_the_round,
        later("Whatever is unused when the next Count or the Round ends is gone."),
        "nc.fx.spine",
        may="discount earlier-count",
        opposite=later("Is Spine's discount lost when the Round ends?"),
    ),
    Scene(
        "Spine ?stack, Spine twice|two|another discount",
        later("Do Spine's discounts add up?"),
        spines_add_up,
        later("Used on several Counts in a row, they are spent together."),
        "nc.fx.spine",
        may="discount twice two push excess stack later-count",
    ),
    Scene(
        "Spine discount ?keep -twice, can Spine wait ?discount",
        later("Can Spine's discount be kept beyond the next Count?"),
        spine_keeps,
        later("Whatever is unused when the next Count or the Round ends is gone."),
        "nc.fx.spine",
        may="wait later-count",
    ),
    Scene(
        "Spine @rapid|@check|@damage|answer ?discount|reduce|resolve -before -first",
        later("Does Spine's discount work on a Rapid, Check or Damage maneuver?"),
        spine_discounts_a_reaction,
        later("It works on any maneuver that you declare on the next Count."),
        "nc.fx.spine",
        may="discount pay reduce later-count",
    ),
    Scene(
        "count-zero ?@action|@attack|@move",
        later("Can anyone act on Count 0?"),
        acts_on_count_zero,
        later("The Round ends when the Count reaches 0."),
        "nc.round.end",
    ),
    Scene(
        "can two @rapid|answer @action|@attack|same -round -stack, can ?answer ?twice same @action|@attack",
        later("Can several Rapids answer one Action?"),
        two_rapids_on_one_action,
        later("Anyone with a legal target may join in."),
        "nc.use.any-count",
        may="answer @rapid",
    ),
    Scene(
        "wait ?answer|@rapid|%rapid enemy|ally|two, ?wait ?answer|@rapid -?after -?then -?still",
        later("Can a Rapid answer a Wait?"),
        lambda staging: staging([PAWN]).use(PAWN, WAIT).prompt == "rapid",
        later("Waiting is not a maneuver, so nobody can answer it."),
        "nc.count.wait",
        may="@rapid answer Hand_of_Death Extra_Arm Order Anticipate",
        only_if=_answers_the_wait,
    ),
    Scene(
        "does wait ?pay -few-ap",
        later("Does Waiting cost AP?"),
        lambda staging: staging([DOLL]).use(DOLL, WAIT).paid(DOLL) > 0,
        later("A Wait costs 1 AP."),
        "nc.count.wait",
        may="one",
    ),
    Scene(
        "does wait ?free",
        later("Is Waiting free?"),
        lambda staging: staging([DOLL]).use(DOLL, WAIT).paid(DOLL) == 0,
        later("A Wait costs 1 AP."),
        "nc.count.wait",
    ),
    Scene(
        "can ?wait ?twice|keep",
        later("Can you Wait on several Counts in a row?"),
        lambda staging: not staging([DOLL]).use(DOLL, WAIT).until_due(DOLL).refusal(DOLL, WAIT),
        later("A Wait costs 1 AP."),
        "nc.count.wait",
    ),
    Scene(
        "does ?no-ap next-round|round-end, does no-ap next-round ?keep, ?no-ap ?keep -can -@auto",
        later("Does AP below 0 carry into the next Round?"),
        debt_carries,
        later("Your max AP is added to whatever you have, even if that is below 0."),
        "nc.ap.recover",
        may="zero round-end excess reduce",
        opposite=later("Is AP below 0 wiped out at the next Round?"),
    ),
    Scene(
        "?@auto|@optional no-ap",
        later("Do Autos work at 0 AP or less?"),
        auto_works,
        later("Running out of AP stops everything but Autos."),
        "nc.ap.zero-lockout",
        opposite=later("Do Autos stop working at 0 AP or less?"),
    ),
    Scene(
        "?@auto %check|%damage|%rapid|off-count|between",
        later("Does an Auto work in the middle of another timing?"),
        auto_works,
        later("An Auto applies as soon as its condition is met."),
        "nc.auto.immediate",
    ),
    Scene(
        "does ?pay declare|at-once|before -after -resolve, does ?pay ?before ?resolve|roll",
        later("Is AP paid as soon as a maneuver is declared?"),
        lambda staging: staging([PAWN, DOLL]).use(PAWN, "Axe", DOLL).paid(PAWN) > 0,
        later("AP is spent when you declare, and is not given back."),
        "nc.ap.pay-on-declare",
        may="at-once before must maneuver",
    ),
    Scene(
        "does @rapid|@check|@damage|answer ?push count|round|@action",
        later("Does a reaction that costs AP put off your next Action?"),
        reaction_delays,
        later("Its cost comes off your AP at once, and your turn comes when the Count matches that."),
        "nc.ap.pay-on-declare",
        may="another answer",
    ),
    Scene(
        "does Brain|Eyeballs broken ?lose|reduce ?ap|few-ap -next-round -max-ap",
        later("Do you lose AP that you already hold when your max AP falls?"),
        loses_ap_with_the_brain,
        later("A change of max AP counts only from the next Round."),
        "nc.ap.recover",
        may="at-once two",
    ),
    Scene(
        "repair ?twice|refresh -Treasure, repair already ?can -?repair -Treasure",
        later("Can a spent Rapid, Check or Damage maneuver be used again once its part is repaired?"),
        reuses_repaired,
        later("A repaired part is still spent until the next Round."),
        "nc.fx.repair",
        may="@rapid @check @damage broken twice",
        only_if=lambda question: not (question.asks("repair") and question.asks("twice") and not question.context),
    ),
    Scene(
        "@rapid|@check|@damage ?refresh next-round|round|round-end, @rapid|@check|@damage ?can ?twice ?next-round",
        later("Can a spent Rapid, Check or Damage maneuver be used again in the next Round?"),
        refreshes,
        later("A Rapid, Check or Damage maneuver is spent until the next Round."),
        "nc.use.once-per-round",
        may="refresh",
    ),
    Scene(
        "?@hinder-move flee ?cancel, ?@hinder-move flee -cancel",
        later("Can Hinder Move stop an escape?"),
        stops_escape,
        later("An escape is a Move, and Hinder Move can stop it before the check."),
        "nc.end.escape",
        may="answer",
    ),
    Scene(
        "can flee fumble ?twice",
        later("Can you try to escape again in the Round of a critical failure?"),
        lambda staging: escapes_after(staging, 1),
        later("A failed escape can be tried again, but after a critical failure not until the next Round."),
        "nc.end.escape",
        may="number",
    ),
    Scene(
        "can flee fail ?twice -one",
        later("Can you try to escape again after a failure?"),
        lambda staging: escapes_after(staging, 3),
        later("A failed escape can be tried again, but after a critical failure not until the next Round."),
        "nc.end.escape",
        may="number",
    ),
    Scene(
        "does ?flee ?roll",
        later("Does an escape take a check?"),
        rolls_to_escape,
        later("She is out of the battle only if her escape check succeeds."),
        "nc.end.escape",
        may="must",
    ),
    Scene(
        "does Brain|Eyeballs broken|lose ?max-ap ?reduce|worse -at-once -round",
        later("Does a broken Brain or Eyeballs lower max AP?"),
        lambda staging: not keeps_max_ap(staging),
        later("A broken part gives no Auto bonus."),
        "nc.ap.max",
    ),
    Scene(
        "does ?@rapid|@check|@damage ?refresh|be later-count|count -round -next-round, does "
        "?@rapid|@check|@damage ?refresh after @attack|roll|hit -round",
        later("Does a spent Rapid, Check or Damage maneuver come back within the Round?"),
        refreshes_each_count,
        later("A Rapid, Check or Damage maneuver is spent until the next Round."),
        "nc.use.once-per-round",
        may="refresh",
        only_if=lambda question: question.has("refresh", "later-count") and not question.has("repeatable"),
    ),
    Scene(
        "can ?flee ?@rapid-move|@rapid|%rapid -@hinder-move -enemy, can ?flee ?@rapid-move -?enemy",
        later("Can a Doll escape with a Rapid Move?"),
        escapes_by_a_rapid,
        later("Any Move off the map is an escape, and takes an escape check."),
        "nc.end.escape",
        may="Eden %rapid",
    ),
    Scene(
        "?@auto ?must ?see|wait",
        later("Does an Auto have to wait for a timing?"),
        lambda staging: not auto_works(staging),
        later("An Auto applies as soon as its condition is met."),
        "nc.auto.immediate",
        may="@rapid wait %rapid %check %damage",
    ),
    Scene(
        "can wait ?@rapid|@check|@damage|answer ?still, can wait ?@rapid|@check|@damage after",
        later("Can you still react after you have Waited?"),
        reacts_after_waiting,
        later("Only an Action has to wait for your Count."),
        "nc.use.any-count",
        may="answer same-count",
        only_if=lambda question: side(question.context) == "dolls" and not question.has("enemy", "ally"),
    ),
    Scene(
        "?@hinder-move ?stack ?cancel, ?@hinder-move ?stack",
        later("Do two Hinder Moves add up?"),
        hinder_moves_add_up,
        later("Each shortens the Move by its number."),
        "nc.fx.hinder-move",
        may="two @move",
        only_if=lambda question: not question.has("Hopper", "Adhesive_Pads"),
    ),
    Scene(
        "does ?higher ?first|before -declare -roll -@rapid",
        later("Does whoever has more AP act first?"),
        higher_ap_acts_first,
        later("The Count ticks down, and your turn comes when it matches your AP."),
        "nc.count.descend",
        may="max-ap",
        only_if=lambda question: has(question.asked[: place(question.asked, "first", "before")], "higher"),
    ),
    Scene(
        "can round-end|battle-end ?effect ?first|before|in-order|Order",
        later("Can you pick the order of your Doll's effects at the end of a Round?"),
        picks_the_closing_order,
        later("You decide which comes first, whenever the order matters."),
        "nc.round.end-order",
        may="pick Maggots Made_to_be_Broken repair itself Order",
    ),
)
