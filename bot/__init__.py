"""All input and output: the command line, Discord, the local table and the database."""

from pathlib import Path

from engine.common.language import add_catalogues

__all__: list[str] = []
__version__ = "0.3.0"

add_catalogues(Path(__file__).with_name("locale"))
