"""Messages that any front end can show. Their text follows `engine.common.markup`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pydantic import ConfigDict, Field

from engine.common.language import later, tr
from engine.common.markup import is_detail, mark, tidy
from engine.common.stored import Stored


class User(Stored, frozen=True):
    id: int
    name: str
    bot: bool = Field(default=False, exclude=True)
    """Known only of somebody who is named in a command."""

    @property
    def mention(self) -> str:
        return mark("user", f"{self.id}:{tidy(self.name)}")


# Seats that are not people. No Discord id is this small, and neither is ever pinged.
REFEREE, GUEST = User(id=4201, name="Referee"), User(id=4202, name="Guest")
NOBODY = later("Forgotten player")
"""The name that is stored in place of a forgotten player's."""


def people(users: Iterable[User]) -> list[int]:
    return [user.id for user in users if user.id not in (REFEREE.id, GUEST.id)]


def moment(epoch: float) -> str:
    """A time, shown relative to the reader's now."""
    return mark("time", int(epoch))


class Press(Stored):
    """The command behind a control. Buttons and typed commands validate into the same options."""

    command: str
    args: dict[str, str] = Field(default_factory=dict)
    game: int | None = None
    prompt: int | None = None

    def given(self, **args: str) -> "Press":
        return self.model_copy(update={"args": self.args | args})


class Button(Stored):
    label: str
    press: Press
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    lasting: bool = False
    """Stays on its message after the prompt has closed."""
    row: int | None = None
    """Without one, it goes in the first row that has room."""
    disabled: bool = False


class Item(Stored):
    label: str
    value: str
    note: str = ""


class Menu(Stored):
    """Picking fills in one option of the press. Several picks are joined by commas."""

    placeholder: str
    press: Press
    field: str
    items: list[Item]
    picks: int = 1
    several: bool = False
    """Any number of its items may be picked."""


class File(Stored):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    name: str
    content: bytes
    alt: str = ""


Control = Button | Menu
MENU_ITEMS, MAX_MENUS = 25, 4


class Card(Stored):
    """What a message tells. Without the odds, and with the message's own text, it fits 2,000 characters."""

    text: str
    """Every line, in the order in which it happened. Discord frames only those marked as detail."""
    small: str = ""
    colour: int | None = None
    picture: str | None = None
    """The name of a file that the message has, or that it was first sent with."""
    chapter: str | None = None
    """Names the chapter that it tells. A later card of the same chapter takes its place."""

    @property
    def outcome(self) -> str:
        return "\n".join(line for line in self.text.split("\n") if line and not is_detail(line))

    @property
    def details(self) -> str:
        return "\n".join(line for line in self.text.split("\n") if is_detail(line))


class Message(Stored):
    text: str
    card: Card | None = None
    controls: list[Control] = Field(default_factory=list)
    files: list[File] = Field(default_factory=list)
    ping: list[int] = Field(default_factory=list)
    public: bool = False
    """As an answer to a command, it is for the whole channel."""
    replace: bool = False
    """Take the place of the private message whose control was used."""
    receipt: bool = False
    """It only says that the command worked. After a tap, the channel shows that already."""
    news: bool = False
    """As an edit, it says something new, so a front end that cannot edit shows it afresh."""

    @property
    def content(self) -> str:
        """All that a player must know: the outcome, then what is wanted. A player may have hidden every frame."""
        return "\n".join(filter(None, [self.card.outcome if self.card else "", self.text]))

    @property
    def framed(self) -> bool:
        """Whether anything is left for a frame."""
        return self.card is not None and bool(self.card.details or self.card.small or self.card.picture)

    @property
    def unframed(self) -> str:
        """All its words, in the order in which they happened."""
        parts = [self.card.text, self.card.small, self.text] if self.card else [self.text]
        return "\n".join(filter(None, parts))


@dataclass(frozen=True)
class Form:
    """Asks for text, which fills in one option of the press."""

    title: str
    label: str
    press: Press
    field: str
    max_length: int = 100
    boxes: int = 1
    """More than one makes each a paragraph of up to `max_length`. What is in them is joined by line breaks."""


def menus(placeholder: str, press: Press, field: str, items: list[Item]) -> list[Control]:
    """As many menus as the items need and a message can hold."""
    starts = range(0, len(items), MENU_ITEMS)[:MAX_MENUS]
    return [
        Menu(
            placeholder=placeholder if start == 0 else tr("More…"),
            press=press,
            field=field,
            items=items[start : start + MENU_ITEMS],
        )
        for start in starts
    ]
