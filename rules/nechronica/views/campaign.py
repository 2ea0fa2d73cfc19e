"""The campaign in words: its events, its lobby, and the questions that lead through a deed."""

from typing import NamedTuple, assert_never

from engine.common.actions import Deed
from engine.common.answers import Suggestion
from engine.common.markup import HOUSE, bold, listing, plural
from engine.parts.campaigns import DeedField, Panel
from rules.nechronica.mechanics.parts_and_fetters import is_treasure
from rules.nechronica.model import campaign_events as events
from rules.nechronica.model.battle import Battle, Combatant, Fetter, Part
from rules.nechronica.model.campaign import Campaign, Karma, RepairPool
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import MAD

WHICH_DOLL = "Which Doll?"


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
    "repair": _DeedWords(
        "use one of the party's shared repairs",
        "Which of {doll}'s parts?",
        "no broken part that the party has a repair left for",
    ),
    "swap": _DeedWords(
        "use a reinforcement repair to fit another part", _TO_SWAP, "nothing to swap with the party's repairs", _FIT
    ),
    "buy-repair": _DeedWords(
        "repair a basic part, or for 6 a reinforcement",
        "Which of {doll}'s parts?",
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
    "new-fetter": "let {unit} buy a fetter toward {value}: {to}",
    "reinforce": "let {unit} buy a reinforcement point, and {value} with it",
}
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
            did = f"swaps {event.part} for {event.swapped_for}" if event.swapped_for else f"repairs {event.part}"
            return f"{event.unit} {did}." + (f" Left: {_pools(event.left)}." if event.left else "")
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


def panel(battle: Battle, can_repair: bool) -> Panel:
    """A first lobby stays plain until the group makes use of the campaign."""
    campaign, dolls = battle.campaign, battle.dolls()
    if campaign == Campaign() and not any(doll.favor for doll in dolls):
        return Panel()
    deeds = {"Repair": "repair"} if can_repair else {}
    deeds |= {"Spend Favor": "favor"} if any(doll.favor for doll in dolls) else {}
    deeds |= {"Converse": "converse"} if dolls else {}
    lines = [_condition(doll) for doll in dolls] + [_karma(each) for each in campaign.karma]
    if campaign.phase == "adventure":
        heading = (
            f"{bold('Adventure Phase.')} Play the scene. The Necromancer brings pawns, and presses Start to fight."
        )
        return Panel(heading, lines, deeds)

    if any(campaign.repairs.values()):
        lines.append(f"{bold('Repairs')} to share{HOUSE}: {_pools(campaign.repairs)}.")
    lines.append(
        f"Favor for Threat {campaign.threat}: we know of no formula, so the Necromancer enters it with /ref what:favor."
    )
    to_do = listing([label for label in deeds if label != "Converse"] or ["Converse"], "or")
    lapse = ", and unspent repairs are lost" if can_repair else ""
    heading = f"{bold('End Phase.')} Press {to_do}. Then the Necromancer presses Adventure Phase{lapse}."
    return Panel(heading, lines, deeds, {"Adventure Phase": ("phase", "adventure")})


def _condition(doll: Combatant) -> str:
    notes = [price(doll.favor)]
    if not doll.strength:
        notes.append("Annihilated")
    elif broken := sum(part.broken for part in doll.parts):
        notes.append(f"{plural(broken, 'part')} broken")
    if doll.broken_hearted:
        notes.append("Broken-Hearted")
    elif mad := [each.toward for each in doll.fetters if each.madness >= MAD]:
        notes.append(f"mad toward {listing(mad)}")
    if doll.fetter("Treasure") and not any(map(is_treasure, doll.parts)):
        notes.append("no Treasure")
    return f"{bold(doll.name)}: {', '.join(notes)}."


def _karma(karma: Karma) -> str:
    whose = f" ({karma.doll})" if karma.doll else ""
    met = f" · met by {listing(karma.met_by)}" if karma.met_by else ""
    return f"{'☑' if karma.met_by else '☐'} Karma{whose}: {karma.goal}{met}"


def request(asked: Deed) -> str:
    return _REQUESTS.get(asked.what, "{what}").format_map(dict(asked))


def question(draft: Deed, about: DeedField, doll: Combatant) -> str:
    if about == "what":
        return f"{doll.name} has {price(doll.favor)}. What does she do?"
    known = _DEEDS[draft.what]
    return (known.asks_to if about == "to" else known.asks_value).format(doll=doll.name, value=draft.value)


def nothing_to_pick(draft: Deed, about: DeedField, doll: Combatant) -> str:
    if about == "what":
        return f"{doll.name} has {price(doll.favor)}, and there is nothing that she can do with it now."
    if about == "to":
        return f"Nothing can be fitted in place of {draft.value}. Only a reinforcement from the books can be swapped."
    return f"{doll.name} has {_DEEDS[draft.what].has_none}."


def repair_more(battle: Battle) -> str:
    return f"Repaired. The party has {_pools(battle.campaign.repairs)} left to share. Another?"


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
