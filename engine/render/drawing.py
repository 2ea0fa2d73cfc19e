"""What every picture needs: one font with Latin and Japanese, text that fits, and alt text."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import groupby

from PIL import Image, ImageFont

from engine.common.markup import tidy
from engine.common.picture import Picture

Font = ImageFont.FreeTypeFont
MAX_ALT = 999
"""Discord takes 1,024 characters."""
_UNASSIGNED = "\U0010ffff"


@cache
def font(size: int) -> Font:
    # Basic layout is in every build of Pillow, so text measures the same on every host.
    return ImageFont.truetype(BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)


def fit(text: str, font: Font, width: float) -> str:
    """`text` on one line of at most `width` pixels. Pass all that users typed through this before drawing it."""
    text = _drawable(tidy(text))
    if font.getlength(text) <= width:
        return text
    kept = ""
    for end in range(len(text)):
        shortened = text[:end].rstrip() + "…"
        if font.getlength(shortened) > width:
            break
        kept = shortened
    return kept


def picture(image: Image.Image, alt: str) -> Picture:
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)  # The default takes twice as long, for a file that is small anyway.
    return Picture(png.getvalue(), alt if len(alt) <= MAX_ALT else alt[: MAX_ALT - 1] + "…")


@cache
def _font_file() -> bytes:
    return (files("engine.render") / "fonts" / "Mplus1-Medium.otf").read_bytes()


def _drawable(text: str) -> str:
    """What the font lacks becomes its plain form (half-width kana, circled digits), or else a question mark."""
    runs = groupby(unicodedata.normalize("NFC", text), _in_font)
    plain = "".join("".join(run) if known else unicodedata.normalize("NFKC", "".join(run)) for known, run in runs)
    return "".join(c if _in_font(c) else _stand_in(c) for c in plain)


def _stand_in(character: str) -> str:
    """Joiners, variation selectors and skin tones are not characters of their own."""
    return "" if unicodedata.category(character) in ("Mn", "Cf", "Sk") else "?"


@lru_cache(maxsize=4096)
def _in_font(character: str) -> bool:
    """Pillow has no lookup for this, but draws the same box for everything that a font lacks."""
    return bytes(font(16).getmask(character)) != bytes(font(16).getmask(_UNASSIGNED))
