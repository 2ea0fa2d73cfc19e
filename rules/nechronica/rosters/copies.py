"""Several pawns from one profile."""

from collections.abc import Collection

from engine.common.names import unused
from engine.common.refusal import Refusal
from rules.nechronica.model.profiles import Profile

MOST = 20


def numbered(profile: Profile, number: int | None, taken: Collection[str]) -> list[Profile]:
    """The profile itself, and copies under names that nobody has."""
    if number is None:
        return [profile]
    if not 1 <= number <= MOST:
        raise Refusal(f"`number` is a Legion's members, or from 1 to {MOST} copies of a new pawn.")
    names = [profile.name]
    while len(names) < number:
        names.append(unused(profile.name, [*taken, *names]))
    return [profile.model_copy(update={"name": name}) for name in names]
