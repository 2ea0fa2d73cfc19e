"""Reading what people type: one normaliser and one list splitter, for everything."""

import re
import unicodedata

_PLAIN_SIGNS = str.maketrans(
    {
        **dict.fromkeys("−–—―‐‒", "-"),
        "〜": "~",
        **dict.fromkeys("≤≦", "<="),
        **dict.fromkeys("≥≧", ">="),
        **dict.fromkeys("‘’", "'"),
        **dict.fromkeys("“”", '"'),
        **dict.fromkeys("\u200b\u2060\ufeff"),  # Invisible, and picked up by copying and pasting.
    }
)
COMMAS = ",、，､"


def normalise(typed: str) -> str:
    """The text with one spelling for each character width, dash, quote and space. Letter case is kept."""
    plain = unicodedata.normalize("NFKC", typed).translate(_PLAIN_SIGNS)
    return " ".join(plain.split())


def split_list(typed: str | None, also: str = "") -> list[str]:
    """The entries of a list, as they were typed. Any kind of comma separates them, and so does anything in `also`."""
    entries = re.split(f"[{re.escape(COMMAS + also)}]", typed or "")
    return [entry.strip() for entry in entries if entry.strip()]
