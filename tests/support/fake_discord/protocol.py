"""The names, numbers and errors that the parts of the fake share."""

import time
from datetime import UTC, datetime
from enum import IntEnum

HOST = "127.0.0.1"
READY_LINE = "loopback: ready"

DISCORD_EPOCH_MS = 1420070400000
BOT_ID = 1_000_000_000_000_000_001
BOT_USER = {"id": str(BOT_ID), "username": "Referee", "discriminator": "0", "avatar": None, "bot": True}

EPHEMERAL = 1 << 6
LOADING = 1 << 7
COMPONENTS_V2 = 1 << 15

# View, send (threads too), embed, attach, read history and create public threads.
USUAL_PERMISSIONS = 309237763072


class InteractionType(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class Callback(IntEnum):
    MESSAGE = 4
    DEFER = 5
    DEFER_SILENTLY = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


ERRORS = {
    0: (401, "401: Unauthorized"),
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
}


class ApiError(Exception):
    def __init__(self, code, detail=None):
        self.code = code
        self.status, text = ERRORS[code]
        super().__init__(f"{text}: {detail}" if detail else text)


class Snowflakes:
    """Rising ids that carry the real time, since the bot may read it back out of them."""

    def __init__(self):
        self._last = 0

    def __call__(self):
        self._last = max(self._last + 1, (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22)
        return self._last


def timestamp(snowflake):
    return datetime.fromtimestamp(((snowflake >> 22) + DISCORD_EPOCH_MS) / 1000, UTC).isoformat()
