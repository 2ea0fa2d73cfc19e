"""A whole game at once: the battle report and the animated replay. Both are slow, so they are jobs for a worker."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from bot import formatting
from bot.services.games.loaded_game import LoadedGame
from bot.services.games.loading import parsed
from engine.common.markup import player
from engine.common.picture import Picture
from engine.explain import narration
from engine.log import replay
from engine.log.chain import Entry, standing_events

_MAPS, _FRAMES, _SECONDS_A_FRAME = 12, 60, 0.9
_STYLE = """
body { margin: 0 auto; max-width: 40rem; padding: 1rem; background: #17171c; color: #f4f2ee;
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
section { margin: 1rem 0; padding: .6rem .9rem; border-left: 4px solid #666; border-radius: 4px; background: #24242b }
p { margin: .25rem 0 } img { display: block; width: 100%; margin: .6rem 0; border-radius: 4px }
mark { background: none; color: #8fe3a0; font-weight: bold; text-decoration: underline }
footer { color: #b4b2bc; font-size: .8rem }
"""
T = TypeVar("T")


class _Chapter(NamedTuple):
    entries: list[Entry]
    state: Any
    """As it stood afterwards, if that can be known."""


def animation(loaded: LoadedGame, stored_log: Sequence[str]) -> bytes | None:
    """None if the game cannot be replayed, or has no pictures."""
    from engine.render import drawing  # Pillow is loaded only when something is drawn.

    views, entries = loaded.ruleset.views, parsed(stored_log)
    states = [game.state for _, game in replay.positions(loaded.ruleset, entries) if game.status != "lobby"]
    changes = [next(same) for _, same in groupby(states, views.board)]
    frames = [drawn for state in _evenly(changes, _FRAMES) if (drawn := views.picture(state))]
    return drawing.animation(frames, _SECONDS_A_FRAME) if frames else None


def report(loaded: LoadedGame, entries: Sequence[Entry]) -> str:
    """One HTML page that needs no other file, runs no script and fetches nothing."""
    ruleset, game = loaded.ruleset, loaded.game
    sides = [f"{ruleset.seat_title(seat)}: {player(seat)}" for seat in game.seats]
    lead = [" · ".join(sides), ruleset.views.standing(game.state)]
    if game.outcome:
        lead.append(f"{narration.verdict(ruleset, game.outcome)}.")
        lead += ruleset.views.summary(game.state, standing_events(ruleset, entries))
    sections = [_section(loaded, lead, ruleset.views.picture(game.state), None)]

    chapters = _chapters(loaded, entries)
    with_map = _evenly([number for number, chapter in enumerate(chapters) if chapter.state], _MAPS)
    for number, chapter in enumerate(chapters):
        events = [event for entry in chapter.entries for event in entry.told(ruleset)]
        drawn = ruleset.views.picture(chapter.state) if number in with_map else None
        colour = ruleset.views.colour(chapter.state or game.state, events)
        sections.append(_section(loaded, narration.tell(ruleset, events), drawn, colour))
    title = escape(f"{ruleset.title} battle report")
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title><style>{_STYLE}</style></head><body><h1>{title}</h1>
{"".join(sections)}
<footer>† marks a house ruling of Referee's, not the publisher's rule. Referee is unofficial.</footer></body></html>
"""


def _chapters(loaded: LoadedGame, entries: Sequence[Entry]) -> list[_Chapter]:
    """Each ends where something declared is over."""
    states = {entry.number: game.state for entry, game in replay.positions(loaded.ruleset, entries)}
    chapters, run = [], []
    for entry in entries:
        run.append(entry)
        if entry is entries[-1] or any(event["event"] in ("finished", "started") for event in entry.events):
            chapters.append(_Chapter(run, states.get(entry.number)))
            run = []
    return chapters


def _section(loaded: LoadedGame, lines: list[str], drawn: Picture | None, colour: int | None) -> str:
    body = "".join(f"<p>{formatting.html(loaded.named(line))}</p>" for line in "\n".join(lines).splitlines() if line)
    if drawn:
        body += f'<img alt="{escape(drawn.alt)}" src="data:image/png;base64,{b64encode(drawn.png).decode()}">'
    style = f' style="border-color: #{colour:06x}"' if colour else ""
    return f"<section{style}>{body}</section>\n" if body else ""


def _evenly(things: list[T], most: int) -> list[T]:
    """With the first and the last among them."""
    if len(things) <= most:
        return things
    return [things[round(step * (len(things) - 1) / (most - 1))] for step in range(most)]
