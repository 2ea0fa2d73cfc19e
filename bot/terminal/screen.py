"""What the terminal shows, and the controls that are on offer."""

import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from bot.formatting import ansi, plain
from bot.messages import Button, Form, Menu, Message, Press
from bot.services.games.cards import DIVIDER
from bot.services.transaction import Place
from engine.common.answers import DRAFT_FIELDS
from engine.common.language import catalogue, commas, noted, spoken, tr
from engine.common.names import find
from engine.common.refusal import Refusal

_GREY = 0x808080
_LONG_LABEL = 40
"""With a longer one, each choice gets a line of its own."""


@dataclass
class Screen:
    """The terminal's front end. A message's buttons and menu entries become numbered choices."""

    folder: Path | None = None
    """Where pictures and other files are saved. Without one, a temporary folder is made and left behind."""
    coloured: bool = False
    shown: list[str] = field(default_factory=list)
    choices: dict[int, list[tuple[str, Press]]] = field(default_factory=dict)
    earlier: dict[int, list[tuple[str, Press]]] = field(default_factory=dict)
    """The choices of the message before, such as a private answer. They go by label alone."""
    short: dict[int, list[tuple[str, Press]]] = field(default_factory=dict)
    """The same choices as `choices`, by their names without a note."""
    posted: dict[int, list[tuple[str, Press]]] = field(default_factory=dict)
    """The choices of the channel's latest post. As in Discord, no number of private answers takes them away."""
    form: Form | None = None
    _last_edit: tuple[int, int] | None = None
    """Its message, and how many things were then waiting to be printed."""
    _sent: int = 1000
    """Message ids become thread ids, so they start clear of the channels that scripts name."""

    async def send(self, place: Place, message: Message, nonce: str) -> int:
        self._post(place.channel_id, message)
        self._sent += 1
        return self._sent

    def rechecking(self, since: float, after_message: int) -> "Screen":
        """What an earlier run printed is no longer on the screen."""
        return self

    async def edit(self, place: Place, message_id: int, message: Message) -> None:
        """What has been printed stays as it is. Of several edits in a row, only the last is printed."""
        if not message.news:
            return
        if message.card and DIVIDER in (lines := message.card.text.split("\n")):  # What is above it has been printed.
            foot = message.card.model_copy(update={"text": "\n".join(lines[lines.index(DIVIDER) + 1 :])})
            message = message.model_copy(update={"card": foot})
        elif self._last_edit == (message_id, len(self.shown)):
            self.shown.pop()
        self._post(place.channel_id, message)
        self._last_edit = message_id, len(self.shown)

    async def delete(self, place: Place, message_id: int) -> None:
        """What has been printed stays as it is."""

    def may_draw(self) -> bool:
        return False

    async def whisper(self, user_id: int, message: Message, nonce: str) -> None:
        self.shown.append(tr("(direct message) {text}", text=plain(message.text)))

    async def open_thread(self, place: Place, message_id: int, name: str) -> int:
        self.shown.append(tr("(thread: !channel {message_id})", message_id=message_id))
        return message_id

    async def rename_thread(self, thread: Place, name: str) -> None:
        """Here a thread has only a number."""

    async def archive_thread(self, thread: Place) -> None:
        """Here there is no list of threads to keep short."""

    def _post(self, channel_id: int, message: Message) -> None:
        self.show(channel_id, message)
        if offered := _choices(message):
            self.posted[channel_id] = offered

    def show(self, channel_id: int, message: Message) -> None:
        lines = [self._words(message)]
        for file in message.files:
            self.folder = self.folder or Path(tempfile.mkdtemp(prefix="referee-"))
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / file.name).write_bytes(file.content)
            lines.append(tr("(file: {path})", path=self.folder / file.name))
        for menu in (control for control in message.controls if isinstance(control, Menu) and control.picks > 1):
            lines.append(
                tr(
                    "(/choose {picks}, with commas: {items})",
                    picks=menu.picks,
                    items=commas(item.label for item in menu.items),
                )
            )
        if offered := _choices(message):
            self.earlier[channel_id] = self.choices.get(channel_id, [])
            self.choices[channel_id] = offered
            self.short[channel_id] = _short_names(message)
            between = "\n" if any(len(label) > _LONG_LABEL for label, _ in offered) else "  "
            lines.append(between.join(f"[{number}] {label}" for number, (label, _) in enumerate(offered, 1)))
        self.shown.append("\n".join(lines))

    def _words(self, message: Message) -> str:
        if not self.coloured:
            return plain(message.unframed)
        if message.card is None:
            return ansi(message.text)
        red, green, blue = (message.card.colour or _GREY).to_bytes(3)
        bar = f"\x1b[38;2;{red};{green};{blue}m┃\x1b[39m "
        lines = ansi(message.card.text).splitlines()
        lines += [f"\x1b[2m{line}\x1b[22m" for line in plain(message.card.small).splitlines()]
        return "\n".join([*(bar + line for line in lines), ansi(message.text)]).strip()

    def take(self) -> str:
        text, self.shown = "\n\n".join(self.shown), []
        self._last_edit = None
        return text

    def press(self, channel_id: int, typed: str) -> Press:
        """The choice with this number or label."""
        offered = self.choices.get(channel_id, [])
        if not typed.isdigit() and typed in dict(offered):  # A loose match would take -2 for the second choice.
            return next(press for label, press in offered if label == typed)
        for number, (label, press) in enumerate(offered, 1):
            if find(typed, [str(number), label]) or label in _in_our_words(typed):
                return press
        if named := _named(typed, [*self.short.get(channel_id, []), *self.earlier.get(channel_id, [])]):
            return named
        in_window = any(press.command == "pass" for _, press in offered)
        for _, press in offered:
            # A script may name a response that is a tap further on.
            if in_window and press.command == "guide" and not press.args:
                return press.given(command=typed[:100])
            if press.command == "type" and press.args.get("field") == "to" and not typed.isdigit():
                args = {key: value for key, value in press.args.items() if key != "field"}
                return press.model_copy(update={"command": "guide", "args": args | {"to": typed[:100]}})
        if named := _named(typed, self.posted.get(channel_id, [])):
            return named
        raise Refusal(
            tr("“{typed}” is neither a /command nor one of the numbered choices. Try /help.", typed=typed[:100])
        )


def _named(typed: str, choices: list[tuple[str, Press]]) -> Press | None:
    return next((press for label, press in choices if find(typed, [label]) or label in _in_our_words(typed)), None)


def _in_our_words(typed: str) -> set[str]:
    """A script may name a button in English, whatever language the table speaks."""
    return {catalogue(spoken()).gettext(each) for each in (typed, typed.capitalize())}


def _choices(message: Message) -> list[tuple[str, Press]]:
    found = []
    for control in message.controls:
        if isinstance(control, Button):
            found += [] if control.disabled else [(plain(control.label), control.press)]
        elif control.picks == 1:
            for item in control.items:
                label = noted(item.label, item.note) if item.note else item.label
                found.append((plain(label), control.press.given(**{control.field: item.value})))
    return found


def _short_names(message: Message) -> list[tuple[str, Press]]:
    """A suggestion's button goes by the value that it adds, and a menu's entry by its label or its value."""
    found = []
    for control in message.controls:
        if isinstance(control, Button):
            if control.press.command in ("guide", "choose"):
                added = [control.press.args[name] for name in DRAFT_FIELDS if name in control.press.args][-1:]
                found += [(value, control.press) for value in added]
        elif control.picks == 1:
            for item in control.items:
                press = control.press.given(**{control.field: item.value})
                found += [(plain(item.label), press), (item.value, press)]
    return found
