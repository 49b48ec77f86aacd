"""Hashing, key derivation and encryption.

Each use of a hash or a derived key has its own label, so that a value made for one purpose is never
valid for another.
"""

import operator
from functools import reduce

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

TAG_SIZE = 16
"""The bytes by which a ciphertext is longer than its message."""
_SHA256 = hashes.SHA256()
# Safe only because each key encrypts one message.
_NONCE = bytes(12)


class Unreadable(ValueError):
    """A peer's key, point or ciphertext cannot be used."""


def labelled(label: str, *parts: bytes | int) -> bytes:
    """The label and the parts, each after its length, so that no two lists give the same bytes."""
    fields = [f"netcards/1/{label}".encode()]
    fields += [part.to_bytes(8) if isinstance(part, int) else part for part in parts]
    return b"".join(len(field).to_bytes(4) + field for field in fields)


def sha256(data: bytes) -> bytes:
    hasher = hashes.Hash(_SHA256)
    hasher.update(data)
    return hasher.finalize()


def derive(secret: bytes, label: str, *context: bytes | int, size: int = 32) -> bytes:
    return HKDF(_SHA256, size, salt=None, info=labelled(label, *context)).derive(secret)


def xor(*parts: bytes) -> bytes:
    return reduce(operator.xor, map(int.from_bytes, parts)).to_bytes(len(parts[0]))


def agree(private: X25519PrivateKey, public: bytes) -> bytes:
    """The secret that the owners of two X25519 keys share."""
    try:
        return private.exchange(X25519PublicKey.from_public_bytes(public))
    except ValueError:
        raise Unreadable("a low-order key") from None


def is_weak(public: bytes) -> bool:
    """Whether an X25519 key has low order, which makes every secret shared with it zero."""
    try:
        agree(_ANY_KEY, public)
    except Unreadable:
        return True
    return False


def encrypt(key: bytes, message: bytes) -> bytes:
    """Never encrypt two different messages with one key, because the nonce is fixed."""
    return ChaCha20Poly1305(key).encrypt(_NONCE, message, None)


def decrypt(key: bytes, box: bytes) -> bytes:
    """The message in the ciphertext `box`. Raises `Unreadable` if `key` does not decrypt it."""
    try:
        return ChaCha20Poly1305(key).decrypt(_NONCE, box, None)
    except InvalidTag:
        raise Unreadable("a message that does not decrypt") from None


_ANY_KEY = X25519PrivateKey.from_private_bytes(bytes(32))
