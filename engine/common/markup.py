"""Text that any front end can show.

All text is plain. Emphasis, players and times are marked with control characters, which `tidy` strips from
whatever users type. A front end escapes everything else, so users' text can never become markup.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable

from engine.common.stored import Seat

HOUSE = "†"
"""Follows anything that rests on one of our rulings rather than on the publisher's rules."""

_MARK = re.compile("\x02(\\w+):([^\x02\x03]*)\x03")
_PLAYER = re.compile("\x02seat:([0-9]+)\x03")


def mark(kind: str, value: object = "") -> str:
    return f"\x02{kind}:{value}\x03"


BOLD, _DETAIL = mark("bold"), mark("detail")


def bold(words: str) -> str:
    return f"{BOLD}{words}{BOLD}"


def detail(words: str) -> str:
    """Mark a line that a player can do without, such as the dice behind a headline. Discord may hide it."""
    return "\n".join(_DETAIL + line for line in words.split("\n"))


def is_detail(line: str) -> bool:
    return line.startswith(_DETAIL)


def quote(words: str) -> str:
    """A player's own words, on a line of their own."""
    return f"{mark('quote')}“{words}”"


def faces(dice: Iterable[int], succeeds: Callable[[int], bool]) -> str:
    """Dice, with the successes marked."""
    return " ".join(mark("success", die) if succeeds(die) else str(die) for die in dice)


def grouped(digits: str) -> str:
    """Break a long number into groups that wrap on a phone."""
    return " ".join(digits[start : start + 8] for start in range(0, len(digits), 8))


def fingerprint(digest: str) -> str:
    """Shorten a hash to 32 hex characters, in groups."""
    return grouped(digest[:32])


def player(seat: Seat) -> str:
    """Stands for whoever sits there when the text is shown."""
    return mark("seat", seat)


def with_names(text: str, name: Callable[[Seat], str]) -> str:
    """The text with each `player` filled in."""
    return _PLAYER.sub(lambda found: name(int(found[1])), text)


def render(text: str, plain: Callable[[str], str], marked: Callable[[str, str], str]) -> str:
    """Pass ordinary stretches through `plain`, and each mark's kind and value through `marked`."""
    if "\x02" not in text:
        return plain(text)
    pieces = _MARK.split(text)
    out = [plain(pieces[0])]
    for kind, value, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        out += [marked(kind, value), rest and plain(rest)]
    return "".join(out)


def tidy(typed: str) -> str:
    """One line of what a user typed, without control characters."""
    if not typed.isprintable():
        typed = "".join(c for c in typed if c.isspace() or unicodedata.category(c) != "Cc")
    return " ".join(typed.split())


def plural(count: int, noun: str, nouns: str = "") -> str:
    """Count something in English, for what only the host reads. A player's message takes `trn`."""
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"
