"""Which of Discord's servers this process answers for."""

from dataclasses import dataclass
from math import gcd


@dataclass(frozen=True)
class Shards:
    count: int = 1
    ids: tuple[int, ...] = (0,)

    @property
    def everything(self) -> bool:
        return len(self.ids) == self.count

    def __str__(self) -> str:
        return "all" if self.everything else f"{','.join(map(str, self.ids))} of {self.count}"

    def each(self) -> list["Shards"]:
        return [Shards(self.count, (number,)) for number in self.ids]

    def recut(self, count: int) -> "Shards":
        """The shards that would hold any of these guilds if there were `count` in all."""
        step = gcd(self.count, count)
        remainders = {number % step for number in self.ids}
        return Shards(count, tuple(number for number in range(count) if number % step in remainders))

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count in self.ids


ALL = Shards()
