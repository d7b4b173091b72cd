"""Values that leave the server and must come back unaltered."""

import hmac
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import blake2b
from typing import TypeVar

from msgspec import msgpack

Value = TypeVar("Value")


class Signer:
    """Each signature names its purpose, so that what was signed for one use is no good for another."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def sign(self, purpose: str, text: str) -> str:
        return blake2b(f"{purpose}\0{text}".encode(), key=self._secret, digest_size=32).hexdigest()

    def seal(self, purpose: str, value: object) -> str:
        """Whoever holds the result can read it, but not change it."""
        text = urlsafe_b64encode(msgpack.encode(value)).decode().rstrip("=")
        return f"{text}.{self.sign(purpose, text)}"

    def open(self, purpose: str, sealed: str, kind: type[Value]) -> Value | None:
        text, _, signature = sealed.partition(".")
        if not same(signature, self.sign(purpose, text)):
            return None
        return msgpack.decode(urlsafe_b64decode(text + "=="), type=kind)


def same(given: str, secret: str) -> bool:
    """Compares in a time that says nothing of the secret."""
    return hmac.compare_digest(given.encode(), secret.encode())
