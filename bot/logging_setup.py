"""The operator's log: it names the interaction and the game, and never shows a secret."""

import logging
import re
from contextvars import ContextVar

from bot.config import Config

about: ContextVar[str] = ContextVar("about", default="")
"""Goes in front of every line that the present task logs."""
_SEED = "[0-9a-f]{64}"


class _Formatter(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(about)s%(message)s")
        self._secret = re.compile("|".join([*map(re.escape, secrets), _SEED]))

    def format(self, record: logging.LogRecord) -> str:
        record.about = about.get()
        return self._secret.sub("[hidden]", super().format(record))


def set_up(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter([config.discord_token.get_secret_value()] if config.discord_token else []))
    logging.basicConfig(handlers=[handler])
    # Libraries stay at warnings: their debug output includes interaction tokens and SQL values.
    logging.getLogger("bot").setLevel(config.log_level)
