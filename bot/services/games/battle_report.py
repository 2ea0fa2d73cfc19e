"""The battle report: one HTML page that needs no other file, runs no script and fetches nothing."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape

from bot import formatting
from bot.services.games import exchanges
from bot.services.games.exchanges import Exchange
from bot.services.games.loaded_game import LoadedGame
from engine.common.language import labelled, spoken, tr, trc
from engine.common.markup import player
from engine.common.picture import Picture
from engine.explain import narration
from engine.log.chain import Entry, standing_events

_LARGEST = 8 * 2**20
"""Bytes. Discord takes a file of 10 MiB."""
_MOST_MAPS = 150
"""Drawing more would keep the reader waiting."""
_AROUND_A_CARD = 700
"""Bytes for an exchange's heading, links and entry in the contents."""

# A link makes its section the :target, and the others are hidden. Paper, and a browser without :has, show them all.
_STYLE = (  # not shown
    """
body { margin: 0 auto; max-width: 40rem; padding: 0 1rem 1rem; font: 1rem/1.5 system-ui, sans-serif;
  overflow-wrap: anywhere }
h1 { margin: .6rem 0; font-size: 1.2rem } h2 { margin: .2rem 0; font-size: 1.1rem; break-after: avoid }
article { margin: .6rem 0; padding: .6rem .9rem; border-left: 4px solid #666; border-radius: 4px }
p { margin: .25rem 0 } img { display: block; width: 100%; margin: .6rem 0; border-radius: 4px }
mark { background: none; color: inherit; font-weight: bold; text-decoration: underline }
footer { margin-top: .6rem; font-size: .8rem }
@media screen {
  body { background: #17171c; color: #f4f2ee } article { background: #24242b }
  mark { color: #8fe3a0 } footer { color: #b4b2bc }
  nav { display: flex; gap: .4rem; font-size: .85rem } nav.contents { flex-wrap: wrap }
  nav > * { flex: 1; padding: .75rem 0; border-radius: 4px; background: #24242b; color: #77767f; text-align: center }
  nav a { background: #3a3a46; color: inherit; text-decoration: none } nav.contents a { flex: 0 0 3.2rem }
  @supports selector(:has(*)) {
    section { scroll-margin-top: 100vh } main:target nav:not(.contents) { display: none }
    main:not(:target) section:not(:target, #summary), main:has(:target) #summary:not(:target) { display: none }
  }
}
@media print { nav, .links { display: none } img { width: auto; max-width: 100%; max-height: 11cm } }
"""
)


def page(loaded: LoadedGame, entries: Sequence[Entry], exchange_numbers: Mapping[int, int]) -> str:
    ruleset = loaded.ruleset
    played = exchanges.of_game(ruleset, loaded.game, entries, exchange_numbers)
    cards = {each.number: _paragraphs(loaded, each.text) for each in played}
    last_map = _image(ruleset.views.picture(loaded.game.state))
    summary = _paragraphs(loaded, _summary(loaded, entries)) + last_map
    room = _LARGEST - _size(summary) - sum(_size(card) + _AROUND_A_CARD for card in cards.values())
    maps = _maps(loaded, played, room, _size(last_map)) if last_map else {}

    anchors = ["summary", *(f"exchange-{each.number}" for each in played)]
    sections = [f'<section id="summary">{_links(anchors, 0)}<article>{summary}</article>{_contents(played)}</section>']
    for at, each in enumerate(played, 1):
        style = f' style="border-color: #{each.colour:06x}"' if each.colour else ""
        card = f"<h2>{each.title(played[-1].number)}</h2>{cards[each.number]}{maps.get(each.number, '')}"
        links = _links(anchors, at)
        sections.append(f'<section id="{anchors[at]}">{links}<article{style}>{card}</article>{links}</section>')
    title, body = escape(tr("{ruleset} battle report", ruleset=ruleset.title)), "\n".join(sections)
    footer = tr("† marks a house ruling of Referee's, not the publisher's rule. Referee is unofficial.")
    return f"""<!doctype html>
<html lang="{spoken()}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title><style>{_STYLE}</style></head><body><h1>{title}</h1>
<main id="all">{body}</main>
<footer>{escape(footer, quote=False)}</footer></body></html>
"""


def _summary(loaded: LoadedGame, entries: Sequence[Entry]) -> str:
    ruleset, game = loaded.ruleset, loaded.game
    sides = [labelled(ruleset.seat_title(seat), player(seat)) for seat in game.seats]
    lines = [" · ".join(sides), ruleset.views.standing(game.state)]
    if game.outcome:
        lines.insert(0, tr("{verdict}.", verdict=narration.verdict(ruleset, game.outcome)))
        lines += ruleset.views.summary(game.state, standing_events(ruleset, entries))
    return "\n".join(lines)


def _maps(loaded: LoadedGame, played: Sequence[Exchange], room: int, usual_size: int) -> dict[int, str]:
    """Each exchange's map, by its number. In a very long game, those that fit are spread evenly."""
    positions = [(each.number, each.position) for each in played if each.position]
    most = min(_MOST_MAPS, room // usual_size)
    maps = {}
    for number, position in exchanges.evenly(positions, max(2, most)):
        image = _image(exchanges.picture(loaded.ruleset, position))
        if _size(image) <= room:
            maps[number] = image
            room -= _size(image)
    return maps


def _links(anchors: Sequence[str], at: int) -> str:
    """A link that would lead nowhere is greyed, so that the others keep their places."""
    places = {
        tr("Summary"): 0,
        trc("page", "Back"): at - 1,
        trc("page", "Next"): at + 1,
        trc("page", "Last"): len(anchors) - 1,
    }
    links = [
        f'<a href="#{anchors[to]}">{label}</a>' if to != at and 0 <= to < len(anchors) else f"<span>{label}</span>"
        for label, to in places.items()
    ]
    return f"<nav>{''.join(links)}</nav>"


def _contents(played: Sequence[Exchange]) -> str:
    start, heading, everything = trc("page", "Start"), tr("Exchanges"), trc("page", "All")
    links = "".join(f'<a href="#exchange-{each.number}">{each.number or start}</a>' for each in played)
    return f'<h2 class="links">{heading}</h2><nav class="contents">{links}<a href="#all">{everything}</a></nav>'


def _paragraphs(loaded: LoadedGame, text: str) -> str:
    return "".join(f"<p>{formatting.html(line)}</p>" for line in loaded.named(text).splitlines() if line)


def _image(drawn: Picture | None) -> str:
    if drawn is None:
        return ""
    key = f"<p>{formatting.html(drawn.key)}</p>" if drawn.key else ""
    return f'<img alt="{escape(drawn.alt)}" src="data:image/png;base64,{b64encode(drawn.png).decode()}">{key}'


def _size(html: str) -> int:
    return len(html.encode())
