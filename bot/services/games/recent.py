"""The games last read or saved, so that posting and the next tap need not read them again."""

from dataclasses import dataclass

from engine.game.state import AnyGame

_MOST_CHARACTERS = 400_000
"""Of all their snapshots. In memory a game takes about fifteen bytes for each."""


@dataclass
class Saved:
    snapshot: str
    game: AnyGame


class Recent:
    """A game is reused only for the very same snapshot, so a rollback or another process cannot make it stale."""

    def __init__(self) -> None:
        self._games: dict[int, Saved] = {}
        self._characters = 0

    def find(self, game_id: int, snapshot: str) -> Saved | None:
        known = self._games.get(game_id)
        return known if known and known.snapshot == snapshot else None

    def keep(self, game_id: int, saved: Saved) -> None:
        self._drop(game_id)
        while self._games and self._characters + len(saved.snapshot) > _MOST_CHARACTERS:
            self._drop(next(iter(self._games)))
        self._games[game_id] = saved
        self._characters += len(saved.snapshot)

    def _drop(self, game_id: int) -> None:
        if dropped := self._games.pop(game_id, None):
            self._characters -= len(dropped.snapshot)


recent = Recent()
