"""Making a label fit Discord's limits without breaking off in mid-sentence."""

import re

from bot.formatting import plain

BUTTON, OPTION = 80, 100
_NOTE = re.compile(r"(.+?)(?: \(.*\)|（.*）)")
_STOP = re.compile(r"(?<=\D\.) |; |(?<=。)")
_JOINT = re.compile(r"( · |[:,] |[：、]| (?:at|to|toward|with) )")
"""What stands between the names in a label."""
_SHORTEST_NAME = 12


def label(text: str, limit: int) -> str:
    """Leave out a closing note in brackets if need be, and then abbreviate the longest names."""
    words = plain(text)
    if len(words) <= limit:
        return words
    if noted := _NOTE.fullmatch(words):
        words = noted[1]
    pieces = _JOINT.split(words)
    for longest in range(limit, _SHORTEST_NAME - 1, -1):
        shorter = "".join(_abbreviated(piece, longest) for piece in pieces)
        if len(shorter) <= limit:
            return shorter
    return _abbreviated(words, limit)


def note(text: str, limit: int) -> str:
    """Keep as many whole sentences as fit, which may be none."""
    words = plain(text)
    ends = [0, *(stop.start() for stop in _STOP.finditer(words)), len(words)]
    return words[: max(end for end in ends if end <= limit)]


def option(title: str, about: str) -> tuple[str, str]:
    """Lay out the two lines of a menu's option. What is too long for its own line runs from the first to the second."""
    title, about = plain(title), plain(about)
    if len(title) <= OPTION and len(about) <= OPTION:
        return title, about
    whole = f"{title}: {about}" if about else title
    for space in re.finditer(" |(?<=[、。：])", whole):
        first, second = whole[: space.start()], whole[space.end() :]
        if len(second) <= OPTION and len(first) <= OPTION and first.endswith((",", ".", ";", ":", "·", *"、。：")):
            return first, second
    first, _, _ = whole[: OPTION + 1].rpartition(" ")
    if first and len(whole) - len(first) - 1 <= OPTION:
        return first, whole[len(first) + 1 :]
    return label(title, OPTION), note(about, OPTION)


def _abbreviated(name: str, limit: int) -> str:
    """The end is kept too, since a closing number may be all that tells two units apart."""
    if len(name) <= limit:
        return name
    tail = limit // 3
    return f"{name[: limit - tail - 1].rstrip()}…{name[-tail:].lstrip()}"
