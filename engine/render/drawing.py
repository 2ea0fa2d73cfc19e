"""What every picture needs: one font with Latin and Japanese, text that fits, and alt text."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont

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


@lru_cache(maxsize=2048)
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


def write(
    image: Image.Image,
    at: tuple[float, float],
    words: str,
    size: int,
    colour: str,
    anchor: str,
    halo: str | None = None,
) -> None:
    """The same few words are drawn on every board, so their shapes are kept."""
    for ink, stroke in [(halo, 2), (colour, 0)] if halo else [(colour, 0)]:
        left, top, mask = _lettering(words, size, anchor, stroke)
        image.paste(ink, (round(at[0]) + left, round(at[1]) + top), mask)


def animation(frames: Sequence[Picture], seconds_each: float) -> bytes:
    """A GIF that lingers on its last frame."""
    images = [Image.open(BytesIO(frame.png)).convert("RGB") for frame in frames]
    size = images[0].width, max(image.height for image in images)
    padded = []
    for image in images:
        canvas = Image.new("RGB", size, image.getpixel((0, 0)))
        canvas.paste(image)
        padded.append(canvas.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))
    durations = [int(seconds_each * 1000)] * len(padded)
    durations[-1] *= 4
    gif = BytesIO()
    padded[0].save(gif, "GIF", save_all=True, append_images=padded[1:], duration=durations, loop=0)
    return gif.getvalue()


@lru_cache(maxsize=2048)
def _lettering(words: str, size: int, anchor: str, stroke: int) -> tuple[int, int, Image.Image]:
    left, top, right, bottom = map(int, font(size).getbbox(words, anchor=anchor, stroke_width=stroke))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), words, 255, font(size), anchor, stroke_width=stroke)
    return left, top, mask


def picture(image: Image.Image, alt: str) -> Picture:
    png = BytesIO()
    # With a palette and light compression it takes a third of the time, and the file is smaller.
    image.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(png, "PNG", compress_level=1)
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
