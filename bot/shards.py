"""Which of Discord's servers this process answers for."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, true


@dataclass(frozen=True)
class Shards:
    count: int = 1
    ids: tuple[int, ...] = (0,)

    @property
    def everything(self) -> bool:
        return len(self.ids) == self.count

    def __str__(self) -> str:
        return "all" if self.everything else f"{','.join(map(str, self.ids))} of {self.count}"

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count in self.ids

    def rows(self, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
        """`serves`, in SQL."""
        return true() if self.everything else (guild_id // (1 << 22) % self.count).in_(self.ids)


ALL = Shards()
