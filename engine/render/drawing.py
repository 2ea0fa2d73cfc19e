"""What every picture needs: fonts, text that fits, and alt text."""

import math
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from engine.common.markup import tidy
from engine.common.picture import Picture

Font = ImageFont.FreeTypeFont
MAX_ALT = 999
"""Discord takes 1,024 characters."""
_FOLDER = Path(__file__).with_name("fonts")
_FONTS = ("Mplus1-Medium.otf", "NotoSans-CyrillicGreek.ttf", "NotoSansKR-Hangul.otf")
"""Each character is drawn in the first that has it."""
_UNASSIGNED = "\U0010ffff"


@cache
def font(size: int, file: str = _FONTS[0]) -> Font:
    # Basic layout is in every build of Pillow, so text measures the same on every host.
    return ImageFont.truetype(_FOLDER / file, size, layout_engine=ImageFont.Layout.BASIC)


def length(words: str, size: int) -> float:
    return sum(face.getlength(run) for face, run in _runs(words, size))


@lru_cache(maxsize=2048)
def fit(text: str, size: int, width: float) -> str:
    """`text` on one line of at most `width` pixels. Pass all that users typed through this before drawing it."""
    text = tidy(_drawable(tidy(text)))
    if length(text, size) <= width:
        return text
    kept = ""
    for end in range(len(text)):
        shortened = text[:end].rstrip() + "…"
        if length(shortened, size) > width:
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
    """A mask, and where its corner lies from the anchor. All fonts stand on the first one's baseline."""
    wide, margin, above = length(words, size), stroke + 2, size * 5 // 4
    mask = Image.new("L", (math.ceil(wide) + 2 * margin, above + size // 2 + margin))
    left: float = margin
    for face, run in _runs(words, size):
        ImageDraw.Draw(mask).text((left, above), run, 255, face, "ls", stroke_width=stroke)
        left += face.getlength(run)
    baseline = int(font(size).getbbox("H", anchor=f"l{anchor[1]}")[3])
    return -round(wide * {"l": 0, "m": 0.5, "r": 1}[anchor[0]]) - margin, baseline - above, mask


def _runs(words: str, size: int) -> list[tuple[Font, str]]:
    return [(font(size, file or _FONTS[0]), "".join(run)) for file, run in groupby(words, _font_with)]


def picture(image: Image.Image, alt: str) -> Picture:
    png = BytesIO()
    # With a palette and light compression it takes a third of the time, and the file is smaller.
    image.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(png, "PNG", compress_level=1)
    return Picture(png.getvalue(), alt if len(alt) <= MAX_ALT else alt[: MAX_ALT - 1] + "…")


def _drawable(text: str) -> str:
    """What the fonts lack becomes its plain form (half-width kana, circled digits), or else a stand-in."""
    runs = groupby(unicodedata.normalize("NFC", text), _font_with)
    plain = "".join("".join(run) if known else unicodedata.normalize("NFKC", "".join(run)) for known, run in runs)
    return "".join(c if _font_with(c) else _stand_in(c) for c in plain)


def _stand_in(character: str) -> str:
    """A letter leaves a question mark. Emoji, and the marks that join and tint them, leave nothing."""
    return "?" if unicodedata.category(character)[0] in "LN" else ""


@lru_cache(maxsize=4096)
def _font_with(character: str) -> str | None:
    """Pillow has no lookup for this, but draws the same box for everything that a font lacks."""
    for file in _FONTS:
        face = font(16, file)
        if bytes(face.getmask(character)) != bytes(face.getmask(_UNASSIGNED)):
            return file
    return None
