"""The campaign in words: its events, its phases' cards, and the questions that lead through a deed."""

from typing import NamedTuple, assert_never

from engine.common.actions import Deed
from engine.common.answers import Suggestion
from engine.common.language import commas, keyword, later, sentences, trc
from engine.common.markup import bold, detail, player
from engine.common.names import find
from engine.parts.campaigns import DeedField, Panel
from rules.nechronica.mechanics.parts_and_fetters import is_treasure
from rules.nechronica.model import campaign_events as events
from rules.nechronica.model.battle import Battle, Combatant, Fetter, Part
from rules.nechronica.model.campaign import Campaign, Karma, RepairPool
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import MAD, NECROMANCER
from rules.nechronica.model.words import listing, shown, text_of, tr, trn
from rules.nechronica.views import facts, phrases
from rules.nechronica.views.phrases import labelled, noted

WHICH_DOLL = later("Which Doll?")
WHICH_CHECK = later("Which check do you call?")
WHO_ROLLS = later("Who rolls? Pick one Doll or several.")
EACH_STAKES = later("What does your Doll stake on her action check?")
SILENCE_ROLLS = later("Silence rolls with what is staked so far.")
NO_STAKE = Suggestion("Nothing", wording=later("Stake nothing"))
_CHECKS = {
    "action-check": (later("Action check"), later("For a task in doubt. Her player is asked what she stakes.")),
    "madness-check": (later("Madness check"), later("For a dreadful sight. Failure adds 1 Madness Point.")),
    "conversation-check": (later("Conversation check"), later("For a talk. Success removes 1 Madness Point.")),
}


class _DeedWords(NamedTuple):
    gist: str
    asks_value: str
    has_none: str = later("{doll} has nothing to pick.")
    asks_to: str = ""


_TO_SWAP = later("Which broken reinforcement does {doll} give up?")
_FIT = later("What is fitted in place of {value}?")
_DEEDS = {
    "converse": _DeedWords(
        later("a conversation check, if the Necromancer agrees"),
        later("Whom does {doll} talk with?"),
        later("{doll} has nobody to talk with."),
    ),
    "action-check": _DeedWords(
        later("an action check, if the Necromancer agrees"),
        later(
            "What does {doll} stake? Pick up to three, for one more die each. A critical failure breaks "
            "the staked parts."
        ),
        later("{doll} has no unbroken part, so she cannot make a check."),
    ),
    "repair": _DeedWords(
        later("use the party's shared repairs"),
        later("Which of {doll}'s parts? Pick one or several. The party has {pools} left."),
        later("{doll} has no broken part that the party has a repair left for."),
    ),
    "swap": _DeedWords(
        later("use a reinforcement repair to fit another part"),
        _TO_SWAP,
        later("{doll} has nothing to swap with the party's repairs."),
        _FIT,
    ),
    "buy-repair": _DeedWords(
        later("repair a basic part, or for 6 a reinforcement"),
        later("Which of {doll}'s parts? Pick one or several. She has {favor} Favor."),
        later("{doll} has no broken part that her Favor can pay for."),
    ),
    "buy-swap": _DeedWords(
        later("swap a broken reinforcement"), _TO_SWAP, later("{doll} has no broken reinforcement to swap."), _FIT
    ),
    "calm": _DeedWords(
        later("remove 1 Madness Point"),
        later("Which of {doll}'s fetters?"),
        later("{doll} has no madness that she can remove in this phase."),
    ),
    "change-fetter": _DeedWords(
        later("give a fetter any type"),
        later("Which of {doll}'s fetters?"),
        later("{doll} has no fetter that can change."),
        later("Which type?"),
    ),
    "drop-fetter": _DeedWords(
        later("drop a fetter toward an outsider"),
        later("Which of {doll}'s fetters?"),
        later("{doll} has no fetter toward an outsider."),
    ),
    "new-fetter": _DeedWords(
        later("a new fetter, if the Necromancer agrees"), later("Toward whom?"), asks_to=later("Which type?")
    ),
    "learn": _DeedWords(
        later("a skill of her own classes, or for 20 another"),
        later("Which skill?"),
        later("{doll} has no skill that her Favor can pay for."),
    ),
    "reinforce": _DeedWords(
        later("a new reinforcement part, if the Necromancer agrees"),
        later("Which part? Type its name if it is not listed."),
    ),
}
_REQUESTS = {
    "converse": later("let {unit} talk with {value}, for a conversation check"),
    "action-check": later("let {unit} make an action check, staking {value}"),
    "new-fetter": later("let {unit} buy a fetter toward {value}: {to}"),
    "reinforce": later("let {unit} buy a reinforcement point, and {value} with it"),
}
_PHASES = {"adventure": later("The Adventure Phase begins."), "end": later("The End Phase begins.")}
_SORTS = {
    "basic": later("basic"),
    "reinforcement": later("reinforcement"),
    "armament": later("armament"),
    "mutation": later("mutation"),
    "enhancement": later("enhancement"),
}
_FAVOR_FOR_THREAT = later(
    "Favor for Threat {threat}: we know of no formula, so the Necromancer enters it with /ref what:favor."
)
_FAVOR_CHANGES = {
    "karma": later("{unit} earns {by} Favor for Karma, and has {after}."),
    "necromancer": later("The Necromancer sets {unit}'s Favor: {before} → {after}."),
    "spent": later("{unit} spends {by} Favor, and has {after} left."),
}


def sentence(event: events.CampaignEvent) -> str:
    match event:
        case events.PhaseBegan():
            lost = tr("Unspent repairs are lost: {count}.", count=event.repairs_lost) if event.repairs_lost else ""
            return sentences(bold(tr(_PHASES[event.phase])), lost)
        case events.KarmaStated():
            return tr("**Karma** for {doll}: {goal}", doll=event.doll or tr("every Doll"), goal=event.goal)
        case events.KarmaWithdrawn():
            return tr("The Necromancer withdraws a Karma: {goal}", goal=event.goal)
        case events.KarmaMet():
            return tr("**Karma met** by {dolls}: {goal}", dolls=listing(event.dolls), goal=event.goal)
        case events.FavorChanged():
            return tr(_FAVOR_CHANGES[event.cause], **dict(event), by=abs(event.after - event.before))
        case events.RepairsSet():
            return tr("The Necromancer sets the party's repairs: {pools}.", pools=_pools(event.left))
        case events.Mended():
            left = tr("Left: {pools}.", pools=_pools(event.left)) if event.left else ""
            if event.swapped_for:
                return sentences(tr("{unit} swaps {part} for {swapped_for}.", **dict(event)), left)
            parts = phrases.counted([event.part, *event.other_parts])
            return sentences(tr("{unit} repairs {parts}.", unit=event.unit, parts=parts), left)
        case events.Staked():
            stakes = [*event.parts, *["Memory Fragment"] * event.memories]  # not shown
            dice = 1 + len(stakes)
            return tr(
                "{unit} stakes {parts}, and rolls {dice} dice.",
                unit=event.unit,
                parts=phrases.counted(stakes),
                dice=dice,
            )
        case events.Gained():
            return tr("{unit} gains **{name}**.", unit=event.unit, name=event.name)
        case events.FetterDropped():
            return tr("{unit} drops her fetter toward {toward}.", unit=event.unit, toward=event.toward)
        case events.Conversed():
            limit = tr("She can remove no more madness in this phase.") if event.at_limit else ""
            return sentences(tr("{unit} talks with {partner}.", unit=event.unit, partner=event.partner), limit)
        case _:
            assert_never(event)


def _pools(left: dict[RepairPool, int]) -> str:
    return tr("{basic} basic, {reinforcement} reinforcement", basic=left["basic"], reinforcement=left["reinforcement"])


def panel(battle: Battle, can_repair: bool) -> Panel:
    """A first lobby stays one until the Necromancer opens the story, whatever the Dolls bring with them."""
    campaign, dolls = battle.campaign, battle.dolls()
    deeds = {tr("Repair"): "repair"} if can_repair else {}
    deeds |= {tr("Spend Favor"): "favor"} if any(doll.favor for doll in dolls) else {}
    goals = [_karma(each) for each in campaign.karma]
    to_adventure = {tr("Adventure Phase"): ("phase", "adventure")}
    if not campaign.in_story:
        stated = goals if campaign.karma != Campaign().karma else []
        return Panel(lines=stated, deeds=deeds, rulings=to_adventure if dolls else {})

    lines = [bold(tr("The party")), *map(_condition, dolls), *goals] if dolls else goals
    necromancer = player(NECROMANCER)
    if campaign.phase == "adventure":
        deeds = ({tr("Converse"): "converse", tr("Action check"): "action-check"} if dolls else {}) | deeds
        heading = tr(
            "**Adventure Phase.** Play the scene. {necromancer} calls checks, and presses Start to fight.",
            necromancer=necromancer,
        )
        return Panel("adventure", heading, lines, deeds, leads_to_battle=True)

    if any(campaign.repairs.values()):
        lines.append(tr("**Repairs** to share†: {pools}.", pools=_pools(campaign.repairs)))
    lines.append(detail(tr(_FAVOR_FOR_THREAT, threat=campaign.threat)))
    lapse = tr("Unspent repairs are lost then.") if can_repair else ""
    if deeds:
        heading = tr(
            "**End Phase.** Press {to_do}. Then {necromancer} presses Adventure Phase.",
            to_do=listing((trc("a button", "{label}", label=label) for label in deeds), "or"),
            necromancer=necromancer,
        )
    else:
        heading = tr(
            "**End Phase.** Converse if you wish. Then {necromancer} presses Adventure Phase.", necromancer=necromancer
        )
    return Panel(
        "end", sentences(heading, lapse), lines, deeds | ({tr("Converse"): "converse"} if dolls else {}), to_adventure
    )


def _condition(doll: Combatant) -> str:
    notes = []
    if not doll.strength:
        notes.append(bold(tr("Annihilated")))
    elif broken := sum(part.broken for part in doll.parts):
        notes.append(trn("{n} part broken", "{n} parts broken", broken))
    else:
        notes.append(tr("unhurt"))
    if doll.broken_hearted:
        notes.append(bold(tr("Broken-Hearted")))
    else:
        if mad := [each.toward for each in doll.fetters if each.madness >= MAD]:
            notes.append(bold(tr("mad toward {mad}", mad=listing(mad))))
        if close := [each.toward for each in doll.fetters if each.madness == MAD - 1]:
            notes.append(tr("near madness toward {close}", close=listing(close)))
    if doll.fetter("Treasure") and not any(map(is_treasure, doll.parts)):
        notes.append(tr("no Treasure"))
    if doll.favor:
        notes.append(price(doll.favor))
    return "• " + labelled(noted(doll.name, player(doll.seat)), " · ".join(notes))


def _karma(karma: Karma) -> str:
    goal = labelled(noted(tr("Karma"), karma.doll), karma.goal)
    if karma.met_by:
        return f"☑ {goal} · " + tr("met by {dolls}", dolls=listing(karma.met_by))
    return f"☐ {goal}"


def request(asked: Deed) -> str:
    if asked.what == "action-check" and find(asked.value or "", [NO_STAKE.value]):
        return tr("let {unit} make an action check", unit=asked.unit)
    return (
        tr(_REQUESTS[asked.what], **dict(asked) | {"value": facts.options(asked.value)})
        if asked.what in _REQUESTS
        else asked.what
    )


def question(battle: Battle, draft: Deed, about: DeedField, doll: Combatant) -> str:
    if about == "what":
        return tr("{doll} has {price}. What does she do?", doll=doll.name, price=price(doll.favor))
    known = _DEEDS[draft.what]
    asks = known.asks_to if about == "to" else known.asks_value
    return tr(asks, doll=doll.name, value=draft.value, favor=doll.favor, pools=_pools(battle.campaign.repairs))


def nothing_to_pick(draft: Deed, about: DeedField, doll: Combatant) -> str:
    if about == "what":
        return tr(
            "{doll} has {price}, and there is nothing that she can do with it now.",
            doll=doll.name,
            price=price(doll.favor),
        )
    if about == "to":
        return tr(
            "Nothing can be fitted in place of {draft}. Only a reinforcement from the books can be swapped.",
            draft=draft.value,
        )
    return tr(_DEEDS[draft.what].has_none, doll=doll.name)


def repair_more(battle: Battle) -> str:
    return tr("Repaired. The party has {pools} left to share. Another?", pools=_pools(battle.campaign.repairs))


def too_few_repairs(broken: Part) -> str:
    return tr(
        "Nothing was repaired, since the party's repairs would run out at {broken}. Pick fewer parts.",
        broken=broken.name,
    )


def check(kind: str) -> Suggestion:
    name, purpose = _CHECKS[kind]
    return Suggestion(kind, tr(purpose), wording=tr(name))


def every_doll(names: list[str]) -> Suggestion:
    return Suggestion(", ".join(names), wording=tr("Every Doll"))


def which_modifier(kind: str, who: str) -> str:
    return tr(
        "**{check}**: {who}. Pick the modifier, and the check is called.",
        check=tr(_CHECKS[kind][0]),
        who=facts.options(who),
    )


def no_modifier(value: str) -> Suggestion:
    return Suggestion(value, wording=tr("No modifier"))


def memory(value: str) -> Suggestion:
    return Suggestion(value, tr("one of her Memory Fragments"))


def roll_now(value: str, dice: int) -> Suggestion:
    return Suggestion(value, wording=trn("Roll {n} die", "Roll {n} dice", dice))


def stake_another(doll: str, stakes: list[str]) -> str:
    if stakes:
        return tr(
            "{doll} has staked {counted}. Does she stake more, or roll?", doll=doll, counted=phrases.counted(stakes)
        )
    return tr("What does {doll} stake on her action check?", doll=doll)


def staking_terms(modifier: int) -> list[str]:
    lines = [tr("The check is made at **{modifier:+}**.", modifier=modifier)] if modifier else []
    return [*lines, tr("Each of up to three stakes adds a die. A critical failure breaks the staked parts.")]


def at_limit(doll: Combatant) -> str:
    return trn(
        "{doll} has removed {n} Madness Point in this phase, one for each Memory Fragment. Those "
        "bought with Favor count too†.",
        "{doll} has removed {n} Madness Points in this phase, one for each Memory Fragment. Those "
        "bought with Favor count too†.",
        doll.recovered,
        doll=doll.name,
    )


def price(favor: int) -> str:
    return tr("{favor} Favor", favor=favor)


def deed(name: str, cost: int) -> Suggestion:
    gist = tr(_DEEDS[name].gist)
    return Suggestion(name, labelled(price(cost), gist) if cost else gist, wording=_in_other_words(name))


def _in_other_words(value: str) -> str:
    return keyword(value) if keyword(value) != value else ""


def fetter(bond: Fetter) -> Suggestion:
    return Suggestion(bond.toward, tr("{type}, {madness} of {mad}", type=bond.type, madness=bond.madness, mad=MAD))


def part(broken: Part, note: str) -> Suggestion:
    return Suggestion(broken.name, commas([shown(str(broken.location)), tr(_SORTS[note]) if note in _SORTS else note]))


def entry(maneuver: Maneuver, note: str = "") -> Suggestion:
    return Suggestion(maneuver.name, commas([note or tr("tier {tier}", tier=maneuver.tier), text_of(maneuver)]))
