"""The campaign in words: its events, its phases' cards, and the questions that lead through a deed."""

from collections import Counter
from typing import NamedTuple, assert_never

from engine.common.actions import Deed
from engine.common.answers import Suggestion
from engine.common.markup import HOUSE, bold, detail, listing, player, plural
from engine.common.names import find
from engine.parts.campaigns import DeedField, Panel
from rules.nechronica.mechanics.parts_and_fetters import is_treasure
from rules.nechronica.model import campaign_events as events
from rules.nechronica.model.battle import Battle, Combatant, Fetter, Part
from rules.nechronica.model.campaign import Campaign, Karma, RepairPool
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import MAD, NECROMANCER

WHICH_DOLL = "Which Doll?"
WHICH_CHECK = "Which check do you call?"
WHO_ROLLS = "Who rolls? Pick one Doll or several."
EACH_STAKES = "What does your Doll stake on her action check?"
SILENCE_ROLLS = "rolls with what is staked so far"
NO_STAKE = Suggestion("Nothing", wording="Stake nothing")
_CHECKS = {
    "action-check": ("Action check", "For a task in doubt. Her player is asked what she stakes."),
    "madness-check": ("Madness check", "For a dreadful sight. Failure adds 1 Madness Point."),
    "conversation-check": ("Conversation check", "For a talk. Success removes 1 Madness Point."),
}


class _DeedWords(NamedTuple):
    gist: str
    asks_value: str
    has_none: str = ""
    asks_to: str = ""


_TO_SWAP = "Which broken reinforcement does {doll} give up?"
_FIT = "What is fitted in place of {value}?"
_DEEDS = {
    "converse": _DeedWords(
        "a conversation check, if the Necromancer agrees", "Whom does {doll} talk with?", "nobody to talk with"
    ),
    "action-check": _DeedWords(
        "an action check, if the Necromancer agrees",
        "What does {doll} stake? Pick up to three, for one more die each. A critical failure breaks the staked parts.",
        "no unbroken part, so she cannot make a check",
    ),
    "repair": _DeedWords(
        "use the party's shared repairs",
        "Which of {doll}'s parts? Pick one or several. The party has {pools} left.",
        "no broken part that the party has a repair left for",
    ),
    "swap": _DeedWords(
        "use a reinforcement repair to fit another part", _TO_SWAP, "nothing to swap with the party's repairs", _FIT
    ),
    "buy-repair": _DeedWords(
        "repair a basic part, or for 6 a reinforcement",
        "Which of {doll}'s parts? Pick one or several. She has {favor} Favor.",
        "no broken part that her Favor can pay for",
    ),
    "buy-swap": _DeedWords("swap a broken reinforcement", _TO_SWAP, "no broken reinforcement to swap", _FIT),
    "calm": _DeedWords(
        "remove 1 Madness Point", "Which of {doll}'s fetters?", "no madness that she can remove in this phase"
    ),
    "change-fetter": _DeedWords(
        "give a fetter any type", "Which of {doll}'s fetters?", "no fetter that can change", "Which type?"
    ),
    "drop-fetter": _DeedWords(
        "drop a fetter toward an outsider", "Which of {doll}'s fetters?", "no fetter toward an outsider"
    ),
    "new-fetter": _DeedWords("a new fetter, if the Necromancer agrees", "Toward whom?", asks_to="Which type?"),
    "learn": _DeedWords(
        "a skill of her own classes, or for 20 another", "Which skill?", "no skill that her Favor can pay for"
    ),
    "reinforce": _DeedWords(
        "a new reinforcement part, if the Necromancer agrees", "Which part? Type its name if it is not listed."
    ),
}
_REQUESTS = {
    "converse": "let {unit} talk with {value}, for a conversation check",
    "action-check": "let {unit} make an action check, staking {value}",
    "new-fetter": "let {unit} buy a fetter toward {value}: {to}",
    "reinforce": "let {unit} buy a reinforcement point, and {value} with it",
}
_FAVOR_FOR_THREAT = (
    "Favor for Threat {threat}: we know of no formula, so the Necromancer enters it with /ref what:favor."
)
_FAVOR_CHANGES = {
    "karma": "{unit} earns {by} Favor for Karma, and has {after}.",
    "necromancer": "The Necromancer sets {unit}'s Favor: {before} → {after}.",
    "spent": "{unit} spends {by} Favor, and has {after} left.",
}


def sentence(event: events.CampaignEvent) -> str:
    match event:
        case events.PhaseBegan():
            lost = f" Unspent repairs are lost: {event.repairs_lost}." if event.repairs_lost else ""
            return bold(f"The {event.phase.title()} Phase begins.") + lost
        case events.KarmaStated():
            return f"{bold('Karma')} for {event.doll or 'every Doll'}: {event.goal}"
        case events.KarmaWithdrawn():
            return f"The Necromancer withdraws a Karma: {event.goal}"
        case events.KarmaMet():
            return f"{bold('Karma met')} by {listing(event.dolls)}: {event.goal}"
        case events.FavorChanged():
            return _FAVOR_CHANGES[event.cause].format_map(dict(event) | {"by": abs(event.after - event.before)})
        case events.RepairsSet():
            return f"The Necromancer sets the party's repairs: {_pools(event.left)}."
        case events.Mended():
            left = f" Left: {_pools(event.left)}." if event.left else ""
            if event.swapped_for:
                return f"{event.unit} swaps {event.part} for {event.swapped_for}.{left}"
            return f"{event.unit} repairs {_counted([event.part, *event.other_parts])}.{left}"
        case events.Staked():
            stakes = [*event.parts, *["Memory Fragment"] * event.memories]
            return f"{event.unit} stakes {_counted(stakes)}, and rolls {1 + len(stakes)} dice."
        case events.Gained():
            return f"{event.unit} gains {bold(event.name)}."
        case events.FetterDropped():
            return f"{event.unit} drops her fetter toward {event.toward}."
        case events.Conversed():
            limit = " She can remove no more madness in this phase." if event.at_limit else ""
            return f"{event.unit} talks with {event.partner}.{limit}"
        case _:
            assert_never(event)


def _pools(left: dict[RepairPool, int]) -> str:
    return f"{left['basic']} basic, {left['reinforcement']} reinforcement"


def _counted(names: list[str]) -> str:
    return listing(name if copies == 1 else f"{name} ×{copies}" for name, copies in Counter(names).items())


def panel(battle: Battle, can_repair: bool) -> Panel:
    """A first lobby stays one until the Necromancer opens the story, whatever the Dolls bring with them."""
    campaign, dolls = battle.campaign, battle.dolls()
    deeds = {"Repair": "repair"} if can_repair else {}
    deeds |= {"Spend Favor": "favor"} if any(doll.favor for doll in dolls) else {}
    goals = [_karma(each) for each in campaign.karma]
    to_adventure = {"Adventure Phase": ("phase", "adventure")}
    if not campaign.in_story:
        stated = goals if campaign.karma != Campaign().karma else []
        return Panel(lines=stated, deeds=deeds, rulings=to_adventure if dolls else {})

    lines = [bold("The party"), *map(_condition, dolls), *goals] if dolls else goals
    necromancer = player(NECROMANCER)
    if campaign.phase == "adventure":
        deeds = ({"Converse": "converse", "Action check": "action-check"} if dolls else {}) | deeds
        heading = f"{bold('Adventure Phase.')} Play the scene. {necromancer} calls checks, and presses Start to fight."
        return Panel("adventure", heading, lines, deeds, leads_to_battle=True)

    if any(campaign.repairs.values()):
        lines.append(f"{bold('Repairs')} to share{HOUSE}: {_pools(campaign.repairs)}.")
    lines.append(detail(_FAVOR_FOR_THREAT.format(threat=campaign.threat)))
    to_do = listing(list(deeds) or ["Converse"], "or")
    lapse = " Unspent repairs are lost then." if can_repair else ""
    heading = f"{bold('End Phase.')} Press {to_do}. Then {necromancer} presses Adventure Phase.{lapse}"
    return Panel("end", heading, lines, deeds | ({"Converse": "converse"} if dolls else {}), to_adventure)


def _condition(doll: Combatant) -> str:
    notes = []
    if not doll.strength:
        notes.append(bold("Annihilated"))
    elif broken := sum(part.broken for part in doll.parts):
        notes.append(f"{plural(broken, 'part')} broken")
    else:
        notes.append("unhurt")
    if doll.broken_hearted:
        notes.append(bold("Broken-Hearted"))
    else:
        if mad := [each.toward for each in doll.fetters if each.madness >= MAD]:
            notes.append(bold(f"mad toward {listing(mad)}"))
        if close := [each.toward for each in doll.fetters if each.madness == MAD - 1]:
            notes.append(f"near madness toward {listing(close)}")
    if doll.fetter("Treasure") and not any(map(is_treasure, doll.parts)):
        notes.append("no Treasure")
    if doll.favor:
        notes.append(price(doll.favor))
    return f"• {doll.name} ({player(doll.seat)}): {' · '.join(notes)}"


def _karma(karma: Karma) -> str:
    whose = f" ({karma.doll})" if karma.doll else ""
    met = f" · met by {listing(karma.met_by)}" if karma.met_by else ""
    return f"{'☑' if karma.met_by else '☐'} Karma{whose}: {karma.goal}{met}"


def request(asked: Deed) -> str:
    if asked.what == "action-check" and find(asked.value or "", [NO_STAKE.value]):
        return f"let {asked.unit} make an action check"
    return _REQUESTS.get(asked.what, "{what}").format_map(dict(asked))


def question(battle: Battle, draft: Deed, about: DeedField, doll: Combatant) -> str:
    if about == "what":
        return f"{doll.name} has {price(doll.favor)}. What does she do?"
    known = _DEEDS[draft.what]
    asks = known.asks_to if about == "to" else known.asks_value
    return asks.format(doll=doll.name, value=draft.value, favor=doll.favor, pools=_pools(battle.campaign.repairs))


def nothing_to_pick(draft: Deed, about: DeedField, doll: Combatant) -> str:
    if about == "what":
        return f"{doll.name} has {price(doll.favor)}, and there is nothing that she can do with it now."
    if about == "to":
        return f"Nothing can be fitted in place of {draft.value}. Only a reinforcement from the books can be swapped."
    return f"{doll.name} has {_DEEDS[draft.what].has_none}."


def repair_more(battle: Battle) -> str:
    return f"Repaired. The party has {_pools(battle.campaign.repairs)} left to share. Another?"


def too_few_repairs(broken: Part) -> str:
    return f"Nothing was repaired, since the party's repairs would run out at {broken.name}. Pick fewer parts."


def check(kind: str) -> Suggestion:
    name, purpose = _CHECKS[kind]
    return Suggestion(kind, purpose, wording=name)


def every_doll(names: list[str]) -> Suggestion:
    return Suggestion(", ".join(names), wording="Every Doll")


def which_modifier(kind: str, who: str) -> str:
    return f"{bold(_CHECKS[kind][0])}: {who}. Pick the modifier, and the check is called."


def no_modifier(value: str) -> Suggestion:
    return Suggestion(value, wording="No modifier")


def memory(value: str) -> Suggestion:
    return Suggestion(value, "one of her Memory Fragments")


def roll_now(value: str, dice: int) -> Suggestion:
    return Suggestion(value, wording="Roll 1 die" if dice == 1 else f"Roll {dice} dice")


def stake_another(doll: str, stakes: list[str]) -> str:
    if stakes:
        return f"{doll} has staked {_counted(stakes)}. Does she stake more, or roll?"
    return f"What does {doll} stake on her action check?"


def staking_terms(modifier: int) -> list[str]:
    lines = [f"The check is made at {bold(f'{modifier:+}')}."] if modifier else []
    return [*lines, "Each of up to three stakes adds a die. A critical failure breaks the staked parts."]


def at_limit(doll: Combatant) -> str:
    return (
        f"{doll.name} has removed {plural(doll.recovered, 'Madness Point')} in this phase, one for each Memory "
        f"Fragment. Those bought with Favor count too{HOUSE}."
    )


def price(favor: int) -> str:
    return f"{favor} Favor"


def deed(name: str, cost: int) -> Suggestion:
    return Suggestion(name, f"{price(cost)}: {_DEEDS[name].gist}" if cost else _DEEDS[name].gist)


def fetter(bond: Fetter) -> Suggestion:
    return Suggestion(bond.toward, f"{bond.type}, {bond.madness} of {MAD}")


def part(broken: Part, note: str) -> Suggestion:
    return Suggestion(broken.name, f"{broken.location}, {note}")


def entry(maneuver: Maneuver, note: str = "") -> Suggestion:
    return Suggestion(maneuver.name, f"{note or f'tier {maneuver.tier}'}, {maneuver.text}")
