"""The battle report: one HTML page that needs no other file, runs no script and fetches nothing."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape

from bot import formatting
from bot.services.games import exchanges
from bot.services.games.exchanges import Exchange
from bot.services.games.loaded_game import LoadedGame
from engine.common.language import later, tr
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
_STYLE = later(
    "\nbody { margin: 0 auto; max-width: 40rem; padding: 0 1rem 1rem; font: 1rem/1.5 system-ui, "
    "sans-serif;\n  overflow-wrap: anywhere }\nh1 { margin: .6rem 0; font-size: 1.2rem } h2 { "
    "margin: .2rem 0; font-size: 1.1rem; break-after: avoid }\narticle { margin: .6rem 0; "
    "padding: .6rem .9rem; border-left: 4px solid #666; border-radius: 4px }\np { margin: .25rem "
    "0 } img { display: block; width: 100%; margin: .6rem 0; border-radius: 4px }\nmark { "
    "background: none; color: inherit; font-weight: bold; text-decoration: underline }\nfooter { "
    "margin-top: .6rem; font-size: .8rem }\n@media screen {\n  body { background: #17171c; color: "
    "#f4f2ee } article { background: #24242b }\n  mark { color: #8fe3a0 } footer { color: #b4b2bc "
    "}\n  nav { display: flex; gap: .4rem; font-size: .85rem } nav.contents { flex-wrap: wrap }\n  "
    "nav > * { flex: 1; padding: .75rem 0; border-radius: 4px; background: #24242b; color: "
    "#77767f; text-align: center }\n  nav a { background: #3a3a46; color: inherit; "
    "text-decoration: none } nav.contents a { flex: 0 0 3.2rem }\n  @supports selector(:has(*)) "
    "{\n    section { scroll-margin-top: 100vh } main:target nav:not(.contents) { display: none "
    "}\n    main:not(:target) section:not(:target, #summary), main:has(:target) "
    "#summary:not(:target) { display: none }\n  }\n}\n@media print { nav, .links { display: none } "
    "img { width: auto; max-width: 100%; max-height: 11cm } }\n"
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
    sections = [
        tr(
            '<section id="summary">{links}<article>{summary}</article>{contents}</section>',
            links=_links(anchors, 0),
            summary=summary,
            contents=_contents(played),
        )
    ]
    for at, each in enumerate(played, 1):
        style = f' style="border-color: #{each.colour:06x}"' if each.colour else ""
        card = f"<h2>{each.title(played[-1].number)}</h2>{cards[each.number]}{maps.get(each.number, '')}"
        links = _links(anchors, at)
        sections.append(
            tr(
                '<section id="{anchors}">{links}<article{style}>{card}</article>{links}</section>',
                anchors=anchors[at],
                links=links,
                style=style,
                card=card,
            )
        )
    title, body = escape(tr("{ruleset} battle report", ruleset=ruleset.title)), "\n".join(sections)
    return tr(
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><meta name="viewport" '
        'content="width=device-width, initial-scale=1">\n<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
        "<title>{title}</title><style>{style}</style></head><body><h1>{title}</h1>\n<main "
        "id=\"all\">{body}</main>\n<footer>† marks a house ruling of Referee's, not the publisher's "
        "rule. Referee is unofficial.</footer></body></html>\n",
        title=title,
        style=tr(_STYLE),
        body=body,
    )


def _summary(loaded: LoadedGame, entries: Sequence[Entry]) -> str:
    ruleset, game = loaded.ruleset, loaded.game
    sides = [f"{ruleset.seat_title(seat)}: {player(seat)}" for seat in game.seats]
    lines = [" · ".join(sides), ruleset.views.standing(game.state)]
    if game.outcome:
        lines.insert(0, f"{narration.verdict(ruleset, game.outcome)}.")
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
    links = [
        f'<a href="#{anchors[to]}">{label}</a>' if to != at and 0 <= to < len(anchors) else f"<span>{label}</span>"
        for label, to in (("Summary", 0), ("Back", at - 1), ("Next", at + 1), ("Last", len(anchors) - 1))
    ]
    return f"<nav>{''.join(links)}</nav>"


def _contents(played: Sequence[Exchange]) -> str:
    links = "".join(
        tr('<a href="#exchange-{number}">{other_number}</a>', number=each.number, other_number=each.number or "Start")
        for each in played
    )
    return tr('<h2 class="links">Exchanges</h2><nav class="contents">{links}<a href="#all">All</a></nav>', links=links)


def _paragraphs(loaded: LoadedGame, text: str) -> str:
    return "".join(f"<p>{formatting.html(line)}</p>" for line in loaded.named(text).splitlines() if line)


def _image(drawn: Picture | None) -> str:
    if drawn is None:
        return ""
    key = f"<p>{formatting.html(drawn.key)}</p>" if drawn.key else ""
    return tr(
        '<img alt="{escape}" src="data:image/png;base64,{decode}">{key}',
        escape=escape(drawn.alt),
        decode=b64encode(drawn.png).decode(),
        key=key,
    )


def _size(html: str) -> int:
    return len(html.encode())
