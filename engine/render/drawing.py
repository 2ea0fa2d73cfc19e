"""What every picture needs: fonts, text that fits, and alt text."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from engine.common.language import tr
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


@lru_cache(maxsize=2048)
def length(words: str, size: int) -> float:
    return sum(face.getlength(run) for face, run in _runs(words, size))


def undrawable(names: Iterable[str]) -> list[str]:
    """The names that need a number in a picture, since the fonts lack their letters or all that tells them apart."""
    drawn = {name: _drawable(name) for name in names}
    alike = Counter(drawn.values())
    return [
        name
        for name, shown in drawn.items()
        if any(not _font_with(c) and (c.isalnum() or alike[shown] > 1) for c in _plain(name))
        or (shown != name and not any(map(str.isalnum, shown)))
    ]


@lru_cache(maxsize=2048)
def fit(text: str, size: int, width: float) -> str:
    """`text` on one line of at most `width` pixels. Pass all that users typed through this before drawing it."""
    text = _drawable(text)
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
    back = round(wide * {"l": 0, "m": 0.5, "r": 1}[anchor[0]]) + margin
    inked = mask.getbbox() or (0, 0, 1, 1)  # Pasting blends every pixel of a mask, blank or not.
    return inked[0] - back, inked[1] + baseline - above, mask.crop(inked)


def _runs(words: str, size: int) -> list[tuple[Font, str]]:
    return [(font(size, file or _FONTS[0]), "".join(run)) for file, run in groupby(words, _font_with)]


def picture(image: Image.Image, alt: str, stand_ins: Mapping[str, str] | None = None) -> Picture:
    """`stand_ins` gives the name behind each number that was drawn in place of one."""
    key = key_to(stand_ins or {})
    alt = f"{key}. {alt}" if key else alt
    png = BytesIO()
    # With a palette and light compression it takes a third of the time, and the file is smaller.
    # A ninth of the pixels is enough to choose the palette by.
    sample = image.resize((image.width // 3 + 1, image.height // 3 + 1), Image.Resampling.NEAREST)
    palette = sample.quantize(128, Image.Quantize.FASTOCTREE)
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(png, "PNG", compress_level=1)
    return Picture(png.getvalue(), alt if len(alt) <= MAX_ALT else alt[: MAX_ALT - 1] + "…", key)


def key_to(stand_ins: Mapping[str, str]) -> str:
    key = tr("{first}; {second}", first="", second="").join(f"{drawn} = {name}" for drawn, name in stand_ins.items())
    return tr("In the picture: {key}", key=key) if key else ""


def _drawable(text: str) -> str:
    return tidy("".join(filter(_font_with, _plain(text))))


def _plain(text: str) -> str:
    """What the fonts lack, such as half-width kana and circled digits, becomes its plain form."""
    runs = groupby(unicodedata.normalize("NFC", tidy(text)), _font_with)
    return "".join("".join(run) if known else unicodedata.normalize("NFKC", "".join(run)) for known, run in runs)


@lru_cache(maxsize=4096)
def _font_with(character: str) -> str | None:
    """Pillow has no lookup for this, but draws the same box for everything that a font lacks."""
    for file in _FONTS:
        face = font(16, file)
        if bytes(face.getmask(character)) != bytes(face.getmask(_UNASSIGNED)):
            return file
    return None
