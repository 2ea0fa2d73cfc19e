"""Gathering what a move has to say, as it is committed: what happened, how things stand, and what is wanted."""

from collections.abc import Sequence
from typing import Final

from bot.messages import Button, Message, people
from bot.services.games import cards, chapters, loading, prompt_message, seat_deadlines
from bot.services.games.cards import Story
from bot.services.games.chapters import Chapter
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox import queuing
from bot.services.outbox.queuing import Post
from bot.services.transaction import Transaction
from bot.store import queries
from engine.common.actions import CarryOn, Narrate, Reply, Substitute
from engine.common.answers import Choice
from engine.common.language import listing, tr
from engine.common.markup import detail, fingerprint, grouped, player
from engine.common.stored import Seat
from engine.explain import narration
from engine.game.applying import Applied
from engine.game.state import AnyGame
from engine.log.chain import standing_events
from engine.timing import events as common
from engine.timing.events import Event

_IN_THE_LOBBY_LIST = (common.Seated, common.Left, common.Enlisted, common.Configured)

Played = list[tuple[Applied, int]]


async def announce(
    tx: Transaction, loaded: LoadedGame, before: AnyGame, played: Played, hints: Sequence[str] = ()
) -> None:
    """Queue the card for these actions."""
    if loaded.awaits_thread:
        return
    game, views = loaded.game, loaded.ruleset.views
    ended = game.status == "over" and before.status == "playing"
    in_chapters = views.in_chapters and (ended or game.status == "playing")
    stories: list[Story] = []
    if in_chapters:
        exchanges = [exchange for _, exchange in played]
        *closed, latest = await chapters.touched(tx.sql, loaded, loaded.ruleset.exchange(before.state), exchanges)
        stories, events = _closed(loaded, closed, latest, may_draw=not ended), latest.events
    else:
        events = [*await _story_so_far(tx, loaded, before, len(played)), *_worth_telling(loaded, before, played)]

    if ended:
        if in_chapters:  # The last move has had its card, so the result leads this one.
            events = sorted(events, key=lambda event: not isinstance(event, common.GameOver))
        story = _ending(loaded, events, standing_events(loaded.ruleset, await loading.entries(tx.sql, loaded)))
    elif in_chapters:
        story = _still_open(loaded, before, played, latest)
        story.amends = story.amends and not hints  # The prompt must stay below them.
        if stories and closed[-1].exchange is not None:  # The opening and a Round's summary stand alone.
            stories[-1].lends = story.amends and story.borrows
    else:
        story = _going_on(loaded, before, played, events, hints)
    if not game.answering:  # While automatic answers go on, nobody is asked.
        story.entry = loaded.entries
        story.prompt = game.prompt.id if game.prompt else None
        story.draws = ended or (game.status == "playing" and not in_chapters and _board_is_news(loaded, before, played))

    for closed_story in stories:
        await _queue(tx, loaded, closed_story)
    if in_chapters and hints:  # A chapter is told afresh from the log, which has no hints, so they stand apart.
        await queuing.post(tx, loaded.place, Message(text="\n".join(f"💡 {hint}" for hint in hints)), game_id=loaded.id)
    await _queue(tx, loaded, story)


def _board_is_news(loaded: LoadedGame, before: AnyGame, played: Played) -> bool:
    if before.answering:
        return True
    if not played:
        return False
    return before.status == "lobby" or loaded.ruleset.views.board_differs(before.state, loaded.game.state)


async def _queue(tx: Transaction, loaded: LoadedGame, story: Story) -> None:
    leading, story = cards.split(story)
    await queuing.queue(tx, loaded.place, "post", [Post(message=each) for each in leading], loaded.id)
    await queuing.queue(tx, loaded.place, cards.KIND, [story], loaded.id)


def _closed(loaded: LoadedGame, closed: list[Chapter], latest: Chapter, may_draw: bool) -> list[Story]:
    """Tell each chapter that has just ended. Only the present board can be drawn, so at most one has a picture."""
    views, stories = loaded.ruleset.views, []
    since = latest.events
    for chapter in reversed(closed):
        story = _chapter(loaded, chapter, since)
        story.closes = story.amends = True
        story.draws = may_draw and views.worth_a_picture(chapter.events)
        story.entry = loaded.entries if story.draws else None
        may_draw = may_draw and not story.draws
        since = [*chapter.events, *since]
        stories += [story] if story.settled else []
    return stories[::-1]


def _still_open(loaded: LoadedGame, before: AnyGame, played: Played, chapter: Chapter) -> Story:
    """Tell the chapter that has the prompt. It needs a new message only to ping someone who did not just act."""
    game = loaded.game
    story = _chapter(loaded, chapter)
    story.for_now = loaded.named("\n".join(prompt_message.situation(loaded)))
    story.asking = loaded.named(prompt_message.asking(loaded))
    story.standing = loaded.ruleset.views.standing(game.state)

    awaited = set(_newly_awaited(loaded, before, played))
    first = played[0][0].action if played else None
    present = {first.seat} if isinstance(first, Reply) and first.origin == "player" else set()
    story.amends = not awaited - present - _yet_to_answer(before, played)
    story.borrows = bool(present and game.prompt and game.prompt.kind == "action")
    awaited |= set(() if game.answering else game.waiting) - present  # A new card takes away their earlier mentions.
    story.ping = people(loaded.players[seat] for seat in sorted(awaited) if seat in loaded.players)
    return story


def _yet_to_answer(before: AnyGame, played: Played) -> set[Seat]:
    """Find who has been pinged and has not answered, while others' answers changed the question."""
    replies = [applied.action for applied, _ in played if isinstance(applied.action, Reply)]
    if before.answering or len(replies) < len(played):
        return set()
    return set(before.waiting) - {reply.seat for reply in replies}


def _chapter(loaded: LoadedGame, chapter: Chapter, since: list[Event] | None = None) -> Story:
    """Word a chapter, outcome first. `since` is what has happened after it, if it is over."""
    ruleset, game, events = loaded.ruleset, loaded.game, chapter.events
    lines = chapter.lines if since is None else ruleset.views.recap(game.state, events, since, chapter.lines)
    return Story(
        settled=loaded.named("\n".join(lines)),
        seals=[narration.seal(game)] if any(isinstance(event, common.Started) for event in events) else [],
        colour=ruleset.views.colour(game.state, events),
        buttons=[] if chapter.exchange is None else [_why(loaded, chapter.exchange)],
        chapter=chapter.key,
    )


def _going_on(loaded: LoadedGame, before: AnyGame, played: Played, events: list[Event], hints: Sequence[str]) -> Story:
    ruleset, game, views = loaded.ruleset, loaded.game, loaded.ruleset.views
    unfinished = views.unfinished(events) if game.status == "playing" and views.mid_story(game.state) else []
    settled = narration.tell(ruleset, events[: len(events) - len(unfinished)])
    for_now = [*narration.tell(ruleset, unfinished), *(detail(f"💡 {hint}") for hint in hints)]
    for_now += prompt_message.situation(loaded)

    awaited = _newly_awaited(loaded, before, played)
    if game.status == "lobby":
        awaited = [seat for seat in awaited if seat != _still_choosing(played)]
    carried_on = any(isinstance(applied.action, CarryOn) for applied, _ in played)
    notified = sorted(loaded.players) if carried_on else awaited
    pinged = [loaded.players[seat] for seat in notified if seat in loaded.players]
    if game.status == "lobby" and loaded.opened_in and not played:
        pinged = list(loaded.players.values())  # A mention is what brings a member into a new thread.
    if loaded.challenged and not (before.seats and played):
        pinged.append(loaded.challenged)
    why = _why_button(loaded, played)
    # With one phone between them, nobody needs a ping, so one panel serves until the exchange is over.
    same_panel = ruleset.one_phone(game.state) and not why
    started = before.status == "lobby" and game.status == "playing"
    return Story(
        settled=loaded.named("\n".join(settled)),
        for_now=loaded.named("\n".join(for_now)),
        asking=loaded.named(prompt_message.asking(loaded)),
        standing=views.standing(game.state) if game.status == "playing" else "",
        seals=[narration.seal(game)] if started else [],
        colour=views.colour(game.state, events),
        buttons=why,
        ping=people(pinged),
        amends=(same_panel or not awaited) and _continues(loaded, before, played),
    )


def _ending(loaded: LoadedGame, events: list[Event], whole_game: list[Event]) -> Story:
    ruleset, game = loaded.ruleset, loaded.game
    settled = narration.last_card(ruleset, game, narration.tell(ruleset, events), whole_game)
    everyone = listing(player(seat) for seat in game.seats if seat != game.practice_seat)
    export = f"/game export game:{loaded.id}"  # not shown
    then = tr("{first}, then {second}", first="", second="")
    afterwards = tr(
        "{everyone}: {export} gives a battle report, and the log to check the dice against.",
        everyone=everyone,
        export=export,
    )
    return Story(
        settled=loaded.named("\n".join(settled)),
        asking=loaded.named(afterwards),
        asking_stays=True,
        standing=ruleset.views.standing(game.state),
        seals=[
            tr("Dice seed: {seeds}", seeds=then.join(map(grouped, game.dice.seeds))),
            tr("Log head: {fingerprint}", fingerprint=fingerprint(loaded.head)),
        ],
        colour=ruleset.views.colour(game.state, events),
        buttons=_ending_buttons(loaded),
        ping=people(loaded.players[seat] for seat in sorted(loaded.players)),
    )


def _worth_telling(loaded: LoadedGame, before: AnyGame, played: Played) -> list[Event]:
    events = [event for applied, _ in played for event in applied.events]
    if loaded.game.status == "lobby":
        return [event for event in events if not isinstance(event, _IN_THE_LOBBY_LIST)]
    if loaded.tournament_id and before.status == "lobby":  # The table's welcome has said who plays, and how.
        return [event for event in events if not isinstance(event, common.Seated | common.Configured)]
    return events


async def _story_so_far(tx: Transaction, loaded: LoadedGame, before: AnyGame, new_entries: int) -> list[Event]:
    """An attack that was waiting on a window is told again from its start, so that it ends up on one card."""
    ruleset = loaded.ruleset
    if before.status != "playing" or not ruleset.views.mid_story(before.state):
        return []
    last = loaded.entries - new_entries
    since = await queries.games.log_since(tx.sql, loaded.id, ruleset.exchange(before.state), last)
    earlier = [entry for entry in loading.parsed(since) if entry.number <= last]
    return list(ruleset.views.unfinished(standing_events(ruleset, earlier)))


def _newly_awaited(loaded: LoadedGame, before: AnyGame, played: Played) -> list[Seat]:
    game = loaded.game
    if game.answering:
        return []
    earlier = {} if before.answering else seat_deadlines.asks(before)
    found = {seat for seat, ask in seat_deadlines.asks(game).items() if earlier.get(seat) != ask}
    substitutes = {applied.action.seat for applied, _ in played if isinstance(applied.action, Substitute)}
    found |= substitutes.intersection(game.waiting)
    if game.proposal and (before.answering or game.proposal != before.proposal):
        found.update(prompt_message.consulted(loaded))
    return sorted(found)


def _still_choosing(played: Played) -> Seat | None:
    """Whoever names her stakes one by one needs no ping for each."""
    if len(played) != 1 or played[0][0].rolls:
        return None
    match played[0][0].action:
        case Reply(seat=seat, origin="player", answer=Choice()):
            return seat
    return None


def _continues(loaded: LoadedGame, before: AnyGame, played: Played) -> bool:
    """Whether this only carries on a lobby or a prompt that has its message already."""
    game, panel = loaded.game, loaded.ruleset.campaigns.panel
    if game.status == "lobby":
        news = any(applied.rolls or isinstance(applied.action, Narrate) for applied, _ in played)
        return bool(before.seats and played) and not news and panel(before.state).phase == panel(game.state).phase
    answers = bool(played) and all(isinstance(applied.action, Reply) for applied, _ in played)
    return answers and game.status == before.status == "playing"


def _why_button(loaded: LoadedGame, played: Played) -> list[Button]:
    for applied, exchange in reversed(played):
        if any(isinstance(event, common.Finished) for event in applied.events):
            return [_why(loaded, exchange)]
    return []


def _why(loaded: LoadedGame, exchange: int) -> Button:
    return Button(label=tr("Why this order?"), press=loaded.press("why", exchange=str(exchange)), lasting=True)


def _ending_buttons(loaded: LoadedGame) -> list[Button]:
    ruleset, state = loaded.ruleset, loaded.game.state
    buttons: list[Button] = []
    goes_on = ruleset.campaigns.carries_on and not loaded.tournament_id
    if goes_on:
        buttons.append(Button(label=tr("Next battle"), press=loaded.press("game next"), style="primary", lasting=True))
    if not loaded.tournament_id:
        style: Final = "secondary" if goes_on else "primary"
        buttons.append(Button(label=tr("Rematch"), press=loaded.press("rematch"), style=style, lasting=True))
    if ruleset.exchange(state) or ruleset.views.has_picture(state):
        buttons.append(Button(label=tr("Replay"), press=loaded.press("replay"), lasting=True))
    return [*buttons, _why(loaded, ruleset.exchange(state))] if ruleset.exchange(state) else buttons
