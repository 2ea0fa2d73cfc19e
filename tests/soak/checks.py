"""What the soak promises of every game, whatever its kind, once things are quiet."""

import re
from collections import Counter

from bot.formatting import markdown
from bot.messages import Card
from bot.services.games import chapters, loading
from engine.common.markup import HOUSE
from engine.explain.narration import narrate, tell
from engine.timing.events import Configured, Enlisted, GameOver, Seated, Started
from tests.soak.findings import expect
from tests.soak.languages import speaking_in
from tests.support.live_game import rows

WORDS = r"move\d+x"
"""What players say with their moves, never the same twice."""


async def check_channel(sql, tables, channels):
    """The games that followed one another in a channel, or one game and the threads that it moved through."""
    tables = [players for players in tables if players.row()]
    for players in tables:
        check_log(players)
    if not tables or channels[-1].deleted:
        return
    games = [await loading.by_id(sql, players.row()["id"]) for players in tables]
    posts = [message for channel in channels for message in channel.stored.values() if not message.is_reply]
    with speaking_in(channels[-1]):
        await check_traces(sql, games, posts)
    check_words(tables, posts)
    for loaded in games:
        check_clocks(tables[0].soak.bot, loaded)


def within(few, many):
    """Whether the first are all among the second, in the same order."""
    rest = iter(many)
    return all(each in rest for each in few)


def as_move(action):
    """A logged action as its player recorded it. None for setting up, which is simply repeated until it shows."""
    match action:
        case {"action": "reply"}:
            return action["seat"], action["origin"], action["answer"]
        case {"action": "propose", "wish": wish}:
            return action["seat"], wish["action"], {name: wish.get(name) for name in ("what", "unit", "value", "to")}
        case {"action": "narrate"}:
            return action["seat"], "narrate", {"words": action["words"]}
        case {"action": "concede"}:
            return action["seat"], "concede", {}
    return None


def check_log(players):
    game, moves = f"game {players.row()['id']}", players.moves
    logged = filter(None, (as_move(entry["action"]) for entry in players.log()))
    logged = [
        (seat, origin, what) for seat, origin, what in logged if origin != "order" or seat not in players.automatic
    ]
    both = f"\nlogged: {logged}\nsent: {moves}"
    expect(within([move.key for move in moves if move.fate == "acknowledged"], logged), f"{game} lost a move{both}")
    expect(within(logged, [move.key for move in moves if move.fate != "refused"]), f"{game} added a move{both}")


def on_a_card(ruleset, events, earlier):
    """The lines of the log that a card must show word for word. The lobby is a list, and the result leads its card."""
    events = [event for event in events if not isinstance(event, Seated | Enlisted | Configured | GameOver)]
    # A choice in the middle of an exchange has the whole exchange told again, and more briefly.
    carded = set(tell(ruleset, events)) & set(tell(ruleset, [*ruleset.views.unfinished(earlier), *events]))
    return [line for line in narrate(ruleset, events) if line in carded]


def outcome(lines):
    return Card(text="\n".join(lines)).outcome.splitlines()


async def promised_lines(sql, loaded):
    """List what the game's cards must show, in order. A Count's card is retold, so its last telling is what counts."""
    ruleset, entries = loaded.ruleset, await loading.entries(sql, loaded)
    told = [entry.told(ruleset) for entry in entries]
    starts = [n for n, events in enumerate(told) if any(isinstance(event, Started) for event in events)]
    by_entry = starts[0] if starts and ruleset.views.in_chapters else len(told)
    lines, earlier = [], []
    for events in told[:by_entry]:
        trace = on_a_card(ruleset, events, earlier)
        lines += outcome(trace) if ruleset.views.in_chapters else trace
        earlier += events
    if by_entry < len(told):
        cards = await chapters.touched(sql, loaded, 0, [0] * (len(told) - by_entry))
        ending = cards.pop().events if loaded.game.status == "over" else []
        lines += [line for card in cards for line in outcome(card.lines)]
        lines += outcome(on_a_card(ruleset, ending, []))
    return [*filter(None, markdown(loaded.named("\n".join(lines))).splitlines())]


async def check_traces(sql, games, posts):
    posted = "\n".join(message.text for message in posts)
    for player in games[-1].players.values():
        posted = posted.replace(f"<@{player.id}>", markdown(player.name))
    # A card marks a house ruling only once. Each search goes on from where the last one ended.
    shown = map(str.strip, posted.replace(HOUSE, "").splitlines())
    for loaded in games:
        for line in await promised_lines(sql, loaded):
            if not expect(line.replace(HOUSE, "").strip() in shown, f"game {loaded.id}: {line!r} is missing or early"):
                return  # The search has used up the posts, so every later line would seem missing too.


def check_words(tables, posts):
    game = f"game {tables[-1].row()['id']}"
    saved = re.findall(WORDS, str([entry["events"] for players in tables for entry in players.log()]))
    posted = re.findall(WORDS, "\n".join(message.text for message in posts))
    standing = [message.text for message in posts if not (message.deleted or message.channel.deleted)]
    expect(within(saved, posted), f"{game}: a move was saved and not posted")
    extra = Counter(re.findall(WORDS, "\n".join(standing))) - Counter(saved)
    expect(not extra, f"{game}: {[*extra]} was posted twice, or posted and not saved")


def check_clocks(bot, loaded):
    query = "SELECT subject, detail ->> 'started' FROM deadlines WHERE kind = 'wait' AND game_id = ?"
    clocks = rows(bot, query, loaded.id)
    expect(sorted(seat for seat, _ in clocks) == sorted(loaded.game.waiting), f"game {loaded.id} has the wrong clocks")
    expect(all(started for _, started in clocks), f"game {loaded.id} has a clock that never started")
