"""A fake Discord on 127.0.0.1 for the real bot process to run against."""

from .faults import CALLBACK, EDIT, EDIT_REPLY, FOLLOW_UP, NEW_THREAD, SEND
from .process import BotProcess
from .rationing import Rationing
from .server import FakeDiscord

__all__ = [
    "CALLBACK",
    "EDIT",
    "EDIT_REPLY",
    "FOLLOW_UP",
    "NEW_THREAD",
    "SEND",
    "BotProcess",
    "FakeDiscord",
    "Rationing",
]
