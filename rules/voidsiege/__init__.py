"""VoidSiege: one window for each command, and the original resolves first.

Start at `timing/`, which follows the rule texts step by step. Below it, `declaring/` says what is legal, `mechanics/`
works things out and `model/` holds the state. `views/` has all the words and pictures.
"""

from pathlib import Path

from engine.common.language import add_catalogues

add_catalogues(Path(__file__).with_name("locale"))
