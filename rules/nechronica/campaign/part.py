"""Nechronica's campaign, as the engine sees it."""

from dataclasses import replace
from typing import Any

from engine.common.actions import Correct, Deed
from engine.common.answers import Suggestion
from engine.common.language import keyword, keywords
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.parts.campaigns import Campaigns, DeedField, Panel, Question
from engine.timing.agenda import Play
from engine.timing.events import Outcome
from rules.nechronica.campaign import action_check, calling, conversation, favor, latecomers, mending, phases, repairs
from rules.nechronica.campaign.deeds import DeedKind, Doing
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.campaign import Campaign
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import NECROMANCER
from rules.nechronica.model.words import match, tr
from rules.nechronica.views import campaign as words

DEEDS: dict[str, DeedKind] = conversation.DEEDS | action_check.DEEDS | mending.DEEDS | favor.DEEDS
keywords("converse", "action-check", "repair", "swap", "buy-repair", "buy-swap")
keywords("calm", "change-fetter", "drop-fetter", "new-fetter", "learn", "reinforce")
(_ANY_PURCHASE,) = keywords("favor")
"""Stands for whichever deed that costs Favor she then picks."""


class NechronicaCampaigns(Campaigns[Battle]):
    carries_on = True

    def record(self, state: Battle, outcome: Outcome) -> dict[str, Any]:
        return phases.record(state, outcome).model_dump(mode="json", exclude_defaults=True)

    def carry_on(self, play: Play[Battle], record: dict[str, Any]) -> None:
        phases.carry_on(play, phases.Record.model_validate(record), play.seats)

    def has_progress(self, state: Battle) -> bool:
        untouched = Campaign(opened=state.campaign.opened)
        return state.under_way or state.campaign != untouched or any(doll.favor for doll in state.dolls())

    def carried(self, state: Battle) -> list[str]:
        return state.campaign.party

    def panel(self, state: Battle) -> Panel:
        return words.panel(state, repairs.any_usable(state))

    def note_scene(self, state: Battle) -> None:
        if state.dolls() and not state.under_way:
            state.campaign.opened = True

    def call_check(self, state: Battle, draft: Deed) -> Question | Correct:
        return calling.next_step(state, draft)

    def enlist_late(self, play: Play[Battle], seat: Seat, units: list[dict[str, Any]]) -> None:
        latecomers.enlist(play, seat, units)

    def needs_consent(self, deed: Deed) -> bool:
        return DEEDS[match(deed.what, DEEDS, tr("deed"))].needs_consent

    def describe(self, deed: Deed) -> str:
        return words.request(deed)

    def do(self, play: Play[Battle], deed: Deed) -> None:
        deed, question = self.complete(play.state, deed)
        if question:
            raise Refusal(question.words)
        kind = DEEDS[deed.what]
        kind.do(Doing(play, _doll(play.state, deed), deed.value or "", deed.to or ""))

    def complete(self, state: Battle, draft: Deed) -> tuple[Deed, Question | None]:
        if state.under_way:
            raise Refusal(tr("That waits until the battle is over."), "nc.campaign.phases")
        dolls = _own_dolls(state, draft.seat)
        if (what := find(draft.what, DEEDS, shown=keyword)) and not _may_do(DEEDS[what], draft.seat):
            raise Refusal(tr("Only a Doll's own player stakes her parts. Press Call a check, and she is asked."))
        if draft.unit is None and len(dolls) > 1:
            return draft, Question("unit", tr(words.WHICH_DOLL), self.suggest(state, draft, "unit"))
        doll = _doll(state, draft)
        deed = draft.model_copy(update={"unit": doll.name})
        if not deed.what or find(deed.what, [_ANY_PURCHASE], shown=keyword):
            return deed, _question(state, deed, "what", _possible(state, doll, deed), doll)

        deed.what = match(deed.what, DEEDS, tr("deed"))
        kind = DEEDS[deed.what]
        if deed.value is None and kind.values is None:
            return deed, Question("value", words.question(state, deed, "value", doll), [])
        if deed.value is None and kind.values:
            asked = _question(state, deed, "value", kind.values(state, doll), doll, kind.several)
            return deed, replace(asked, shortcut=_shortcut(kind))
        if kind.tos and deed.to is None:
            return deed, _question(state, deed, "to", kind.tos(doll, deed.value or ""), doll)
        return deed, None

    def suggest(self, state: Battle, draft: Deed, about: DeedField) -> list[Suggestion]:
        if about == "what":
            return [words.deed(name, kind.price) for name, kind in DEEDS.items()]
        if about == "unit":
            return [Suggestion(doll.name, words.price(doll.favor)) for doll in _own_dolls(state, draft.seat)]
        kind, doll = DEEDS[match(draft.what, DEEDS, tr("deed"))], _doll(state, draft)
        if about == "value":
            return _distinct([*filter(None, [_shortcut(kind)]), *kind.values(state, doll)]) if kind.values else []
        return kind.tos(doll, draft.value or "") if kind.tos else []

    def follow_up(self, state: Battle, done: Deed) -> Question | None:
        offered = mending.covered_by_pools(state, _doll(state, done)) if done.what == "repair" else []
        return Question("value", words.repair_more(state), offered, several=True) if offered else None


def _shortcut(kind: DeedKind) -> Suggestion | None:
    return replace(kind.shortcut, wording=tr(kind.shortcut.wording)) if kind.shortcut else None


def _may_do(kind: DeedKind, seat: Seat) -> bool:
    return not (kind.players_only and seat == NECROMANCER)


def _own_dolls(battle: Battle, seat: Seat) -> list[Combatant]:
    """The Necromancer may act for any."""
    return [doll for doll in battle.dolls() if seat in (doll.seat, NECROMANCER)]


def _doll(battle: Battle, deed: Deed) -> Combatant:
    own = [doll.name for doll in _own_dolls(battle, deed.seat)]
    if not own:
        raise Refusal(tr("You have no Doll here yet. Use /roster starter or /roster import."))
    return battle.units[match(deed.unit or own[0], own, tr("Doll of yours"), other_names)]


def _possible(battle: Battle, doll: Combatant, draft: Deed) -> list[Suggestion]:
    found = []
    for name, kind in DEEDS.items():
        wanted = (kind.price > 0 or not draft.what) and _may_do(kind, draft.seat)
        if wanted and kind.price <= doll.favor and (kind.values is None or kind.values(battle, doll)):
            found.append(words.deed(name, kind.price))
    return found


def _question(
    battle: Battle, deed: Deed, about: DeedField, offered: list[Suggestion], doll: Combatant, several: bool = False
) -> Question:
    if not offered:
        raise Refusal(words.nothing_to_pick(deed, about, doll))
    return Question(
        about, words.question(battle, deed, about, doll), offered if several else _distinct(offered), several
    )


def _distinct(offered: list[Suggestion]) -> list[Suggestion]:
    return list({each.value: each for each in offered}.values())
