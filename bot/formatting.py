"""Our marked text as Discord's Markdown or as plain words, and splitting it to fit a message."""

import re
from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from html import escape
from itertools import cycle

from babel.dates import format_skeleton

from engine.common.language import ENGLISH, spoken
from engine.common.markup import BOLD, bold, render

MESSAGE_LIMIT, _DEADLINE = 2000, 40

_SHORT_NAME = 9
"""Escaped, a name of this length is still no longer than a mention."""

# A zero-width space breaks mentions, custom emoji and links without changing how they look. It is copied along with
# the text, so it goes only where Discord would see one of those: not into 6d6<=3.
_DEFUSE = re.compile(
    r"""
      <(?=[^\s=>\d]|[^\s<>]*[@:][^\s<>]*>)   # <@1>, <#1>, <t:1>, </command:1>, <1@mail.example>
    | @(?=everyone|here)
    | :(?=//)
    | \.(?<=\w\.)(?=[a-z]{2,}/)              # An invitation needs no scheme.
    | \](?=\()
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ESCAPE = re.compile(r"[\\*_~`|#>-](?<!.[#>-])")
"""The last three are markup only at the start of a line."""
_MARKDOWN = {
    "bold": "**",
    "quote": "> ",
    "success": "__**{}**__",
    "user": "<@{}>",
    "time": "<t:{}:R>",
    "channel": "<#{}>",
}
_BOLD = re.compile(f"{BOLD}(.+?){BOLD}")
_USER = re.compile("\x02user:([0-9]+):([^\x02\x03]*)\x03")
_WORD = re.compile("\x02[^\x03]*\x03|[^\x02 ]{1,200} ?| ")


def markdown(text: str, ping: Collection[int] = (), longest_name: int = MESSAGE_LIMIT) -> str:
    """Only those in `ping` are mentioned. A mention that pings nobody shows on a phone as an unknown user."""

    def spell_out(user: re.Match[str]) -> str:
        return user[0] if int(user[1]) in ping else clip(user[2], longest_name)

    # Names go in before the escaping, so that none can form markup with the words around it.
    return render(_BOLD.sub(_set_apart, _USER.sub(spell_out, text)), _escaped, _as_markdown)


def _set_apart(span: re.Match[str]) -> str:
    """CommonMark ignores a ** between a letter and punctuation, which is where a language with no spaces puts it."""
    words, before, after = span[1], span.string[span.start() - 1 : span.start()], span.string[span.end() :][:1]
    opening = "\u200b" if before.isalnum() and not words[0].isalnum() else ""
    closing = "\u200b" if after.isalnum() and not words[-1].isalnum() else ""
    return bold(opening + words + closing)


def content(text: str, ping: Collection[int]) -> str:
    """One message's Markdown. An outbox row may have been measured with mentions, which long names outgrow."""
    written = markdown(text, ping)
    return written if _length(written) <= MESSAGE_LIMIT else markdown(text, ping, _SHORT_NAME)


def plain(text: str) -> str:
    return render(text, str, _as_plain)


def ansi(text: str) -> str:
    """For a terminal that shows colour."""
    switches = cycle(["\x1b[1m", "\x1b[22m"])

    def marked(kind: str, value: str) -> str:
        if kind == "bold":
            return next(switches)
        if kind == "success":
            return f"\x1b[1;32m{value}\x1b[22;39m"
        return "  " if kind == "quote" else _as_plain(kind, value)

    return render(text, str, marked)


def html(text: str) -> str:
    """For a page. Whatever is not one of our marks is escaped."""
    switches = cycle(["<b>", "</b>"])

    def marked(kind: str, value: str) -> str:
        if kind == "bold":
            return next(switches)
        return f"<mark>{escape(value)}</mark>" if kind == "success" else escape(_as_plain(kind, value))

    return render(text, escape, marked)


def clip(text: str, limit: int) -> str:
    words = plain(text)
    return words if len(words) <= limit else words[: limit - 1] + "…"


def split(text: str, limit: int = MESSAGE_LIMIT) -> list[str]:
    """Pieces that each fit a message. They break between lines where possible, and nothing is dropped."""
    if fits(text, limit):
        return [text.strip("\n")] if text.strip() else []
    pieces, size = [""], 0
    for bit in _bits(text, limit):
        length = size_of(bit)
        if size + length > limit:
            pieces, size = [*pieces, ""], 0
        pieces[-1] += bit
        size += length
    return [piece.strip("\n") for piece in pieces if piece.strip()]


def fits(text: str, limit: int = MESSAGE_LIMIT) -> bool:
    """Escaping at most doubles a text, so a short one need not be measured."""
    return 2 * len(text) + _DEADLINE * text.count("\x02due") <= limit or size_of(text) <= limit


def size_of(text: str) -> int:
    """Length as Discord may count it, whoever is pinged, with room for a deadline that is filled in later."""
    size = _length(markdown(text)) + _DEADLINE * text.count("\x02due")
    for user_id, name in _USER.findall(text):
        size += max(0, len(f"<@{user_id}>") - len(name))
    return size


def _length(written: str) -> int:
    return len(written.encode("utf-16-le")) // 2


def _escaped(words: str) -> str:
    defused = _DEFUSE.sub(lambda found: f"{found[0]}\u200b", words)
    return _ESCAPE.sub(lambda found: f"\\{found[0]}", defused)


def _bits(text: str, limit: int) -> Iterator[str]:
    for line in text.split("\n"):
        if size_of(line) < limit:
            yield line + "\n"
        else:
            yield from [*_WORD.findall(line), "\n"]


def _as_markdown(kind: str, value: str) -> str:
    return _MARKDOWN.get(kind, "").format(value.partition(":")[0] if kind == "user" else value)


def _as_plain(kind: str, value: str) -> str:
    if kind == "time":
        at = datetime.fromtimestamp(int(value), UTC)
        day = at.strftime("%a %d %b") if spoken() == ENGLISH else format_skeleton("MMMEd", at, locale=spoken())
        return f"{day} {at:%H:%M} UTC"
    return {"user": value.partition(":")[2], "channel": f"#{value}", "success": f"({value})"}.get(kind, "")
