"""What recent messages have attached, so that an edit uploads only the files that changed."""

from hashlib import sha256

from cachetools import LRUCache

from bot.delivery.messages import Receipt

_MESSAGES = 4096


class Uploads:
    def __init__(self) -> None:
        self._ids: LRUCache[int, dict[tuple[str, bytes], int]] = LRUCache(_MESSAGES)

    def note(self, receipt: Receipt, files: dict[str, bytes]) -> None:
        if receipt.message and files:
            self._ids[receipt.message] = {
                _key(name, data): receipt.attachments[name]
                for name, data in files.items()
                if name in receipt.attachments
            }

    def take(self, message: int, files: dict[str, bytes]) -> dict[str, int]:
        """The ids of those that it has. All are forgotten, in case the edit's answer is lost."""
        ids = self._ids.pop(message, {})
        return {name: key for name, data in files.items() if (key := ids.get(_key(name, data)))}


def _key(name: str, data: bytes) -> tuple[str, bytes]:
    return name, sha256(data).digest()
