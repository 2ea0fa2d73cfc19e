"""Several pawns from one profile."""

from collections.abc import Collection

from engine.common.names import unused
from engine.common.refusal import Refusal
from rules.nechronica.model.profiles import Profile
from rules.nechronica.model.words import tr

MOST = 20


def numbered(profile: Profile, number: int | None, taken: Collection[str]) -> list[Profile]:
    """The profile itself, and copies under names that nobody has."""
    if number is None:
        return [profile]
    if not 1 <= number <= MOST:
        raise Refusal(tr("`number` is a Legion's members, or from 1 to {most} copies of a new pawn.", most=MOST))
    names = [profile.name]
    while len(names) < number:
        names.append(unused(profile.name, [*taken, *names]))
    return [profile.model_copy(update={"name": name}) for name in names]
