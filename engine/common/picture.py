"""A finished picture. It is apart from the drawing code, so that handling one does not load Pillow."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str
    key: str = ""
    """Says which number stands for each name that could not be drawn. It belongs in the text beside the picture."""
