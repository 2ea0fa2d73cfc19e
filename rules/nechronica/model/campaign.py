"""What a group keeps from one battle to the next."""

from engine.common.stored import Stored


class Campaign(Stored):
    battles: int = 0
    """Fought so far."""
