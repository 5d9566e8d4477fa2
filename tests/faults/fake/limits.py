"""What holds a request up: Discord's rate limits, and the host's own uplink."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass
from math import ceil
from zlib import crc32

LIMIT = 5
_PACKET = 1500


@dataclass
class Bucket:
    used: int = 0
    resets_at: float = 0


class RateLimits:
    """Five requests a window, for each route in each channel or server."""

    def __init__(self):
        self.window = 0.02  # seconds; short, so that only the tests about it wait
        self.exceeded = 0
        self._buckets = defaultdict(Bucket)

    def leave_one(self, route, resource, seconds):
        """As after four quick requests."""
        self._buckets[route, str(resource)] = Bucket(LIMIT - 1, time.monotonic() + seconds)

    def count(self, route, resource):
        """The answer's headers. They have Retry-After if this request is one too many."""
        bucket, now = self._buckets[route, resource], time.monotonic()
        if now >= bucket.resets_at:
            bucket.used, bucket.resets_at = 0, now + self.window
        bucket.used += 1
        reset_after = ceil((bucket.resets_at - now) * 1000) / 1000
        headers = {
            "X-RateLimit-Limit": str(LIMIT),
            "X-RateLimit-Remaining": str(max(0, LIMIT - bucket.used)),
            "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
            "X-RateLimit-Reset-After": str(reset_after),
            "X-RateLimit-Bucket": f"{crc32(route.encode()):x}",
        }
        if bucket.used > LIMIT:
            self.exceeded += 1
            headers |= {"Retry-After": str(ceil(reset_after)), "X-RateLimit-Scope": "user"}
        return headers


class Uplink:
    """Requests share it a packet at a time."""

    def __init__(self):
        self.rate = None  # bytes a second
        self._free_at = 0

    async def carry(self, request, size):
        for sent in range(0, size if self.rate else 0, _PACKET):
            if request.transport is None:
                raise ConnectionResetError
            now = time.monotonic()
            self._free_at = max(self._free_at, now - 0.005) + min(_PACKET, size - sent) / self.rate
            await asyncio.sleep(self._free_at - now)
