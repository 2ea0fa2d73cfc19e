"""A move's card. `compose` is the one place that lays it out, and it reads nothing but its arguments.

What it needs is gathered twice: `announcing` writes a `Story` to the outbox with the move, and `posting` adds what is
`Live` as the card goes out.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot import formatting
from bot.messages import Button, Card, Control, File, Message, moment
from engine.common.language import later, tr
from engine.common.markup import HOUSE, bold, detail, mark, render
from engine.common.picture import Picture
from engine.common.stored import Seat, Stored

KIND = "card"
"""The kind of outbox row that holds a story."""
ANCHOR = "prompt"
"""Each card takes this anchor over from the one before, which then comes to rest."""
PICTURE = "board.png"
DIVIDER = "────────"
"""The line beneath which a story is told on a borrowed card."""
_SAME_DEADLINE = 60
_IN_THE_LOG = later("/log has every step.")


class Story(Stored):
    """What a move has to say, in words."""

    settled: str = ""
    """What happened. It stays on the card."""
    for_now: str = ""
    """What is true only while the prompt is open, such as an attack that is half resolved."""
    asking: str = ""
    """Who is awaited, and for what."""
    asking_stays: bool = False
    standing: str = ""
    seals: list[str] = []
    """The lines of small print by which players can check the dice."""
    colour: int | None = None
    buttons: list[Button] = []
    """Those that stay on the card."""
    ping: list[int] = []

    prompt: int | None = None
    """The prompt whose clocks start when this is posted."""
    entry: int | None = None
    """If its game still stands at this log entry when it is posted, the prompt is open and gets its controls."""
    draws: bool = False
    """The board has changed, so an open prompt carries its picture."""
    amends: bool = False
    """Nobody is newly awaited, so it is added to the last card if it fits there."""
    chapter: str | None = None
    """It tells the whole of this chapter so far, so it takes the place of that chapter's card."""
    closes: bool = False
    """It is the last telling of its chapter, and the prompt is on a later card."""
    borrows: bool = False
    """Its chapter has only declarations so far. Until that needs a card of its own, it is told beneath the last."""
    lends: bool = False
    """It closes its chapter, but the next story borrows its card."""


@dataclass
class Live:
    """What is known only as a card goes out. A prompt that has closed has no odds, controls or picture."""

    now: float = 0
    deadlines: Mapping[Seat, float] = field(default_factory=dict)
    outlook: list[str] = field(default_factory=list)
    """The odds of each answer."""
    controls: list[Control] = field(default_factory=list)
    picture: Picture | None = None


class Composed(NamedTuple):
    message: Message
    resting: Message
    """What the message becomes once the next card is posted."""


def compose(story: Story, live: Live, earlier: Message | None = None) -> Composed:
    """Lay out a card. `earlier` is the resting form of a card that this one is added to."""
    old = (earlier.card or Card(text=earlier.text)) if earlier else Card(text="")
    settled = _lines(old.text, story.settled)
    # A chapter's declarations are in the frame too, and the odds must not read as more of them.
    outlook = [bold(tr("Possible answers:")), *live.outlook] if story.chapter and live.outlook else live.outlook
    text = _lines(settled, story.for_now, *map(detail, outlook))
    card = Card(
        text=text,
        small=_small_print(story, text, live.picture),
        colour=old.colour or story.colour,
        picture=PICTURE if live.picture else old.picture,
        chapter=story.chapter,
    )
    own = [button.press.command for button in story.buttons]
    kept = [each for each in (earlier.controls if earlier else []) if each.press.command not in own]
    message = Message(
        text=fill_deadlines(story.asking, live),
        card=card if card.text or card.small else None,
        controls=[*live.controls, *story.buttons, *kept],
        files=[File(name=PICTURE, content=live.picture.png, alt=live.picture.alt)] if live.picture else [],
        ping=story.ping,
    )
    # A card with nothing to keep is deleted as it comes to rest, but until then its chapter must be known.
    nothing = Card(text="", chapter=story.chapter) if story.chapter else None
    resting = Message(
        text=story.asking if story.asking_stays else "",
        card=card.model_copy(update={"text": settled}) if settled else nothing,
        controls=[*story.buttons, *kept],
    )
    return Composed(message, resting)


def beneath(story: Story, live: Live, earlier: Message) -> Composed:
    """Lay out a story at the foot of another chapter's card, which keeps nothing of it.

    Meanwhile the frame is the story's alone, or the two chapters' declarations would read as one list.
    """
    passing = story.model_copy(update={"settled": "", "for_now": _lines(DIVIDER, story.settled, story.for_now)})
    outcome = earlier.card and earlier.card.model_copy(update={"text": earlier.card.outcome})
    return Composed(compose(passing, live, earlier.model_copy(update={"card": outcome})).message, earlier)


def fits(story: Story, earlier: Message | None = None) -> bool:
    """Say whether one message can hold the story. The odds do not count, since a frame has room of its own."""
    before = (earlier.card.text if earlier.card else earlier.text) if earlier else ""
    text = _lines(before, DIVIDER if earlier and story.borrows else "", story.settled, story.for_now)
    return formatting.fits(_lines(text, _small_print(story, text, None), story.asking))


def split(story: Story) -> tuple[list[Message], Story]:
    """Move the start of a long story into messages of its own, and return those with the story that is left."""
    pieces: list[str] = []
    rest = story.model_copy()
    if story.chapter and not fits(rest):
        rest.settled = _lines(Card(text=story.settled).outcome, detail(tr(_IN_THE_LOG)))
    if story.chapter and not story.closes and not fits(rest):
        # It is told in full as it closes, and a piece posted now would then stand twice.
        rest.settled = tr(_IN_THE_LOG)
    if not fits(rest):
        *pieces, rest.settled = formatting.split(story.settled) or [""]
    if not fits(rest):
        pieces += filter(None, [rest.settled])
        rest.settled = ""
    if not fits(rest):
        pieces += formatting.split(rest.for_now)
        rest.for_now = ""
    leading = [Message(text="", card=Card(text=piece, colour=story.colour)) for piece in pieces]
    if not fits(rest):
        *question, rest.asking = formatting.split(story.asking)
        if not fits(rest):
            question.append(rest.asking)
            rest.asking = "…"
        leading += [Message(text=piece, ping=story.ping) for piece in question]
    rest.amends = story.amends and not leading
    return leading, rest


def fill_deadlines(text: str, live: Live) -> str:
    """Replace each mark for a deadline with its time."""

    def fill(kind: str, value: str) -> str:
        if kind != "due":
            return mark(kind, value)
        seats = [int(seat) for seat in value.split(",")]
        times = [live.deadlines[seat] for seat in seats if seat in live.deadlines] or [live.now]
        differ = max(times) - min(times) > _SAME_DEADLINE
        return tr("{moment} at the earliest", moment=moment(min(times))) if differ else moment(min(times))

    return render(text, str, fill)


def _small_print(story: Story, text: str, picture: Picture | None) -> str:
    footnote = tr("† house ruling") if HOUSE in text + story.asking else ""
    small = _lines(" · ".join(filter(None, [story.standing, footnote])), *story.seals)
    if picture is None or not picture.key:
        return small
    has_room = formatting.fits(_lines(text, small, story.asking, picture.key))
    return _lines(small, picture.key if has_room else tr("/board has the names behind the picture's numbers."))


def _lines(*pieces: str) -> str:
    return "\n".join(filter(None, pieces))
