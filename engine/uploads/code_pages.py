"""Turning a file's bytes into text. A roster is too short to tell its code page from, so its player is asked."""

import codecs
import json
import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from engine.common.language import later, tr
from engine.common.markup import tidy
from engine.common.refusal import Refusal


class CodePage(NamedTuple):
    title: str
    locales: str
    """The languages whose Windows saves text in it."""


CODE_PAGES = {
    "cp1252": CodePage(later("Western"), "en da de es fi fr id it nl no pt sv"),  # not shown
    "cp932": CodePage(later("Japanese"), "ja"),
    "cp1251": CodePage(later("Cyrillic"), "bg ru uk"),  # not shown
    "cp1250": CodePage(later("Central European"), "cs hr hu pl ro"),  # not shown
    "cp936": CodePage(later("Simplified Chinese"), "zh-CN"),
    "cp950": CodePage(later("Traditional Chinese"), "zh-TW"),
    "cp949": CodePage(later("Korean"), "ko"),
    "cp1253": CodePage(later("Greek"), "el"),
    "cp1254": CodePage(later("Turkish"), "tr"),
    "cp1257": CodePage(later("Baltic"), "lt"),
    "cp1258": CodePage(later("Vietnamese"), "vi"),
    "cp874": CodePage(later("Thai"), "th"),
    "cp1255": CodePage(later("Hebrew"), "he"),
    "cp1256": CodePage(later("Arabic"), "ar"),
}
_CHARACTER_SETS = re.compile(r"cp\d|iso8859|mac-|koi8|euc_|gb|big5|tis|ascii|utf-(8|16|32)")
"""Python also has codecs, such as `unicode_escape`, that no file is saved in."""
_BETWEEN_NAMES = re.compile(r'[,;|"=\t\r\n]')
_SAMPLE = 50


class UnknownEncoding(Refusal):
    """The code pages read a file differently, so its player must pick one."""

    def __init__(self, question: str, readings: list[tuple[str, list[str]]]) -> None:
        super().__init__(question)
        self.readings = readings
        """For each way to read the file, a few of its words, and the code pages that read it so."""


def decode(content: bytes, source: str, encoding: str | None) -> str:
    """`encoding` is the player's answer, which a file in Unicode does not need."""
    with suppress(UnicodeDecodeError):
        return content.decode(json.detect_encoding(content))
    if encoding:
        try:
            return content.decode(_codec(encoding))
        except UnicodeDecodeError:
            raise Refusal(
                tr(
                    "{source} is not {encoding} text. Leave `encoding` out to see what it may be.",
                    source=source,
                    encoding=encoding,
                )
            ) from None
    readings: dict[str, list[str]] = {}
    for page in CODE_PAGES:
        with suppress(UnicodeDecodeError):
            readings.setdefault(content.decode(page), []).append(page)
    if b"\0" in content or content.startswith(codecs.BOM_UTF8):
        raise Refusal(tr("{source} is not text that I can read. Save it as UTF-8 and try again.", source=source))
    (text, pages), *others = readings.items()
    if len(pages) > 1 and not others:
        return text
    raise UnknownEncoding(
        tr("Which of these is written in {source}? If none is, save the file as UTF-8.", source=source),
        list(zip(_samples(list(readings)), readings.values(), strict=True)),
    )


def for_locale(locale: str) -> str | None:
    """The code page of a language, given as `ja` or `en-US`."""
    spellings = {locale, locale.partition("-")[0]}
    return next((name for name, page in CODE_PAGES.items() if spellings & set(page.locales.split())), None)


def _codec(typed: str) -> str:
    with suppress(LookupError, ValueError):
        name = codecs.lookup(re.sub(r"^windows[- ]?(?=\d+$)", "cp", typed.casefold())).name
        if name == "shift_jis":
            return "cp932"  # What Windows calls Shift JIS has more characters than the standard.
        if _CHARACTER_SETS.match(name):
            return name
    raise Refusal(
        tr("There is no encoding called “{typed}”. Give one such as cp932, or leave `encoding` out.", typed=typed)
    )


def _samples(texts: list[str]) -> list[str]:
    """From each text, the names that fewest of the others share."""
    names = [dict.fromkeys(name for name in _BETWEEN_NAMES.split(text) if not name.isascii()) for text in texts]
    shared = Counter(name for found in names for name in found)
    telling = [sorted(found, key=shared.__getitem__)[:3] for found in names]
    return [", ".join(map(_excerpt, found))[:_SAMPLE] for found in telling]


def _excerpt(words: str) -> str:
    """A long passage is cut so that its first doubtful character shows."""
    first = next(place for place, character in enumerate(words) if not character.isascii())
    return tidy(words[max(0, first - _SAMPLE // 2) :][:_SAMPLE])
