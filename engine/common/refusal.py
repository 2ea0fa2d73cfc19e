"""How the referee says no."""

from engine.common.answers import Declaration


class Refusal(Exception):
    """Something was not allowed, and nothing changed. The message is for the player."""

    def __init__(self, reason: str, rule: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule
        self.instead = ""
        """What is possible now, when that is known."""
        self.retries: list[tuple[str, Declaration]] = []
        """Declarations that would get past it, each with a label."""
        self.nearest: str | None = None
        """The legal `to` that is nearest to the one refused."""

    def __str__(self) -> str:
        return self.reason
