"""Trouble that a test switches on for requests matching "METHOD /path", where * is one segment."""

import asyncio
import math
import random
import re
from dataclasses import dataclass, field

from .waiting import TIMEOUT, Changes

SEND = "POST /channels/*/messages"
EDIT = "PATCH /channels/*/messages/*"
NEW_THREAD = "POST /channels/*(/messages/*)?/threads"
CALLBACK = "POST /interactions/*/*/callback"
EDIT_REPLY = "PATCH /webhooks/*/*/messages/*"
FOLLOW_UP = "POST /webhooks/*/*"


@dataclass
class Answer:
    """What the bot gets back. Without a status the connection is dropped."""

    status: int | None
    body: object = None
    headers: dict = field(default_factory=dict)


def too_many_requests(retry_after, *, is_global=False, via=True):
    """Without Via, discord.py takes a 429 for an edge block and does not retry."""
    body = {"message": "You are being rate limited.", "retry_after": retry_after, "global": is_global}
    headers = {"Retry-After": str(math.ceil(retry_after))} | ({"Via": "1.1 google"} if via else {})
    return Answer(429, body, headers)


class Fault:
    """Strikes the next `times` matches (one by default), or a seeded `share` of all of them.

    With `stored`, the request takes effect first and only its answer suffers.
    """

    def __init__(self, route, answer, *, times=None, share=None, seed=0, where=None, stored=False):
        self._route = re.compile(route.replace("*", "[^/]+"))
        self._answer, self._share, self._where = answer, share, where
        self._remaining = times if times is not None else 1 if share is None else math.inf
        self._random = random.Random(seed)
        self._released = asyncio.Event()
        self._changes = Changes()
        self.stored = stored
        self.hits = []

    async def reached(self, count=1, within=TIMEOUT):
        await self._changes.until(
            lambda: len(self.hits) >= count, lambda: f"{len(self.hits)} hits on {self._route.pattern}", within
        )
        return self.hits[count - 1]

    def release(self):
        """Switch the fault off and let held requests go on."""
        self._remaining = 0
        self._released.set()

    def claims(self, request):
        if not (self._remaining and self._route.fullmatch(f"{request.method} {request.path}")):
            return False
        if self._where and not self._where(request):
            return False
        if self._share is not None and self._random.random() >= self._share:
            return False
        self._remaining -= 1
        return True

    async def strike(self, request, carry_out):
        real = carry_out() if self.stored else None
        self.hits.append(request)
        self._changes.notify()
        if self._answer:
            return self._answer
        await self._released.wait()
        return real or carry_out()


class Faults:
    def __init__(self):
        self._faults = []

    def fail(self, route, status=503, code=0, **when):
        return self._add(route, Answer(status, {"message": "Injected failure", "code": code}), when)

    def rate_limit(self, route, retry_after=0.05, *, is_global=False, via=True, **when):
        return self._add(route, too_many_requests(retry_after, is_global=is_global, via=via), when)

    def drop(self, route, **when):
        return self._add(route, Answer(None), when)

    def hold(self, route, **when):
        return self._add(route, None, when)

    def clear(self):
        while self._faults:
            self._faults.pop().release()

    def claiming(self, request):
        return next((fault for fault in self._faults if fault.claims(request)), None)

    def _add(self, route, answer, when):
        self._faults.append(Fault(route, answer, **when))
        return self._faults[-1]
