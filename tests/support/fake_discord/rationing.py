"""Discord's limits on requests and the network's delay, which only some tests and benchmarks switch on."""

import time
from collections import defaultdict, deque

from .faults import too_many_requests
from .limits import Allowance

GLOBAL_LIMIT = 50


class Rationing:
    """The global limit holds in every one-second window, which is stricter than one that resets each second."""

    def __init__(self, limit=GLOBAL_LIMIT, bucket=(5, 5), latency=0.1, clock=time.monotonic):
        self.limit, self.latency, self._clock = limit, latency, clock
        self._buckets = defaultdict(lambda: Allowance(*bucket))
        self._last_second = deque()
        self.busiest_second = self.global_refusals = self.channel_refusals = 0

    def ration(self, request, carry_out):
        """Carry the request out if it is within the limits. A channel has a bucket for each method."""
        if not request.counted:
            return carry_out()
        now = self._clock()
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        if len(self._last_second) >= self.limit:
            self.global_refusals += 1
            return too_many_requests(self._last_second[0] + 1 - now, is_global=True)
        self._last_second.append(now)
        self.busiest_second = max(self.busiest_second, len(self._last_second))
        if request.channel_id is None:
            return carry_out()
        bucket = self._buckets[request.method, request.channel_id]
        if wait := bucket.take():
            self.channel_refusals += 1
            return too_many_requests(wait)
        answer = carry_out()
        answer.headers = answer.headers or {"X-RateLimit-Bucket": request.method, **bucket.headers()}
        return answer
