"""The map in characters, for a terminal. A character is one inch across and two down."""

from engine.common.language import labelled
from engine.common.markup import bold
from rules.voidsiege.model.battle import SEATS, SIDES, Battle
from rules.voidsiege.model.geometry import COLUMNS, SQUARE, TABLE, Point
from rules.voidsiege.model.words import shown, tr
from rules.voidsiege.views.board import condition

_DOWN = 2
_COLUMNS, _ROWS = int(TABLE), int(TABLE) // _DOWN


def draw(battle: Battle) -> str:
    cells = [[_ground(battle, column, row) for column in range(_COLUMNS)] for row in range(_ROWS)]
    for objective in battle.objectives:
        column, row = _cell(objective.at)
        cells[row][column] = bold("*")
    key = []
    for seat in SEATS:
        for number, unit in enumerate((each for each in battle.units.values() if each.seat == seat), 1):
            token = f"{SIDES[seat][0]}{number}"
            key.append(f"{bold(token)} {labelled(shown(unit.name), condition(battle, unit))}")
            if unit.present:
                _put(cells, token, unit.at)
    lines = ["  " + "".join(letter.center(SQUARE) for letter in COLUMNS)]
    for row, characters in enumerate(cells):
        label = str(row * _DOWN // SQUARE + 1) if row * _DOWN % SQUARE == _DOWN else " "
        lines.append(f"{label} {''.join(characters)}".rstrip())
    return "\n".join([*lines, tr("* objective   : cover   # blocks sight"), *key])


def _cell(point: Point) -> tuple[int, int]:
    return min(_COLUMNS - 1, int(point[0])), min(_ROWS - 1, int(point[1] / _DOWN))


def _ground(battle: Battle, column: int, row: int) -> str:
    for piece in battle.terrain:
        if piece.holds((column + 0.5, (row + 0.5) * _DOWN)):
            return "#" if piece.blocks_sight else ":"
    return "." if column % SQUARE == 0 and row * _DOWN % SQUARE == 0 else " "


def _put(cells: list[list[str]], token: str, at: Point) -> None:
    """It steps to the right of anything that it would hide."""
    column, row = _cell(at)
    for start in range(min(column, _COLUMNS - len(token)), _COLUMNS - len(token) + 1):
        if all(each in " .:#" for each in cells[row][start : start + len(token)]):
            cells[row][start : start + len(token)] = [bold(character) for character in token]
            return
