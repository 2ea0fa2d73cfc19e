"""Our marked text as Discord's Markdown or as plain words, and splitting it to fit a message."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from engine.text import render

MESSAGE_LIMIT, _DEADLINE = 2000, 40

# A zero-width space breaks mentions, custom emoji and links without changing how they look.
_DEFUSE = re.compile(r"(?<=[@<])|(?<=:)(?=//)|(?<=\w\.)(?=[a-z]{2,}/)|(?<=\])(?=\()", re.IGNORECASE)
_ESCAPE = re.compile(r"[\\*_~`|]|^[#>-]", re.MULTILINE)
_WORD = re.compile("\x02[^\x03]*\x03|[^\x02 ]{1,200} ?| ")


def markdown(text: str) -> str:
    return render(text, lambda words: _ESCAPE.sub(r"\\\g<0>", _DEFUSE.sub("\u200b", words)), _as_markdown)


def plain(text: str) -> str:
    return render(text, str, _as_plain)


def split(text: str) -> list[str]:
    """Pieces that each fit a message. They break between lines where possible, and nothing is dropped."""
    if fits(text):
        return [text.strip("\n")] if text.strip() else []
    pieces, size = [""], 0
    for bit in _bits(text):
        length = size_of(bit)
        if size + length > MESSAGE_LIMIT:
            pieces, size = [*pieces, ""], 0
        pieces[-1] += bit
        size += length
    return [piece.strip("\n") for piece in pieces if piece.strip()]


def fits(text: str) -> bool:
    """Escaping at most doubles a text, so a short one need not be measured."""
    return 2 * len(text) + _DEADLINE * text.count("\x02due") <= MESSAGE_LIMIT or size_of(text) <= MESSAGE_LIMIT


def size_of(text: str) -> int:
    """Length as Discord may count it, with room for a deadline that is filled in later."""
    return len(markdown(text).encode("utf-16-le")) // 2 + _DEADLINE * text.count("\x02due")


def _bits(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        if size_of(line) < MESSAGE_LIMIT:
            yield line + "\n"
        else:
            yield from [*_WORD.findall(line), "\n"]


def _as_markdown(kind: str, value: str) -> str:
    forms = {
        "bold": "**",
        "user": f"<@{value.partition(':')[0]}>",
        "time": f"<t:{value}:R>",
        "channel": f"<#{value}>",
    }
    return forms.get(kind, "")


def _as_plain(kind: str, value: str) -> str:
    if kind == "time":
        return datetime.fromtimestamp(int(value), UTC).strftime("%a %d %b %H:%M UTC")
    return {"user": value.partition(":")[2], "channel": f"#{value}"}.get(kind, "")
