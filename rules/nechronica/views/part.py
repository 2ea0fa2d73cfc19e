"""Nechronica's views, as the engine sees them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any

from engine.common.language import later
from engine.common.picture import Picture
from engine.common.stored import Seat
from engine.parts.views import Views
from engine.timing.events import Event, Outcome
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.campaign_events import CampaignEvent
from rules.nechronica.model.events import Declared, Resolving
from rules.nechronica.model.words import shown, tr
from rules.nechronica.views import (
    board,
    board_picture,
    campaign,
    card,
    chapters,
    narration,
    phrases,
    summary,
)
from rules.nechronica.views.phrases import unstopped

_DOLLS, _PAWNS = 0x5AB4F0, 0xF09040


class NechronicaViews(Views[Battle]):
    guide = later(
        "A Necromancer's pawns fight up to six players' Dolls. Whoever's AP is on the Count declares "
        "an Action, the Necromancer first. Rapids answer them, and everything resolves newest first. "
        "Each die can be changed in Check timing and each hit in Damage timing. The Necromancer "
        "rules on anything else with /ref."
    )
    in_chapters = True

    def shown(self, name: str) -> str:
        return shown(name)

    def narrate(self, events: Sequence[Event]) -> list[str]:
        return _lines(events, narration.narrate)

    def tell(self, events: Sequence[Event]) -> list[str]:
        return _lines(events, card.tell)

    def tell_chapter(self, events: Sequence[Event], shared: Callable[[Event], list[str]]) -> list[str]:
        def aside(event: Event) -> list[str]:
            return [campaign.sentence(event)] if isinstance(event, CampaignEvent) else shared(event)

        return card.tell(events, aside)

    def chapter_starts(self, events: Sequence[Event]) -> list[int]:
        return chapters.starts(events)

    def lead_in(self, events: Sequence[Event]) -> list[Event]:
        return chapters.lead_in(events)

    def worth_a_picture(self, events: Sequence[Event]) -> bool:
        return chapters.worth_a_picture(events)

    def recap(self, state: Battle, events: Sequence[Event], since: Sequence[Event], lines: list[str]) -> list[str]:
        return chapters.with_summary(state, events, since, lines)

    def colour(self, state: Battle, events: Sequence[Event]) -> int | None:
        """That of the side which acts first in these events."""
        for event in events:
            if isinstance(event, Resolving | Declared) and event.unit in state.units:
                return _DOLLS if state.units[event.unit].doll else _PAWNS
        return None

    def standing(self, state: Battle) -> str:
        if state.ending:
            return tr("Round {round}, Count {count} · the fighting is over", round=state.round, count=state.count)
        return tr(
            "Round {round}, Count {count} · to win: {victory}",
            round=state.round,
            count=state.count,
            victory=phrases.victory(unstopped(state.victory)),
        )

    def summary(self, state: Battle, events: Sequence[Event]) -> list[str]:
        return summary.summary(state, events)

    def on_average(self, ends: Sequence[Battle]) -> list[str]:
        return summary.on_average(ends)

    def has_picture(self, state: Battle) -> bool:
        return True

    def ending(self, outcome: Outcome) -> str:
        return tr(narration.ENDINGS[outcome.cause])

    def board(self, state: Battle) -> str:
        return board.board(state)

    def turn(self, state: Battle) -> int:
        return state.round

    def sheet(self, state: Battle, unit: str, viewer: Seat | None) -> str:
        return board.sheet(state, state.units[unit], viewer)

    def picture(self, state: Battle) -> Picture:
        return board_picture.draw(state)

    def report(self, state: Battle, names: Mapping[Seat, str]) -> dict[str, Any]:
        return board.report(state)


def _lines(events: Sequence[Event], of_battle: Callable[[Sequence[Event]], list[str]]) -> list[str]:
    lines: list[str] = []
    for between_battles, run in groupby(events, lambda event: isinstance(event, CampaignEvent)):
        if between_battles:
            lines += [campaign.sentence(event) for event in run if isinstance(event, CampaignEvent)]
        else:
            lines += of_battle(list(run))
    return lines
