"""A group's secret, and everything that is derived from it.

Every group has a secret. A lobby gives an open group's secret to whoever asks for the group by
name. It gives a private group's secret only to someone who proves that they know its code, or that
they played the game from which the group was made.
"""

import re
from collections.abc import Iterable

from cryptography.hazmat.primitives import constant_time

from netcards import text
from netcards.codec import Bytes32, Strict
from netcards.crypto.primitives import derive
from netcards.protocol.charter import TableName, clean_field

SECRET_SIZE = 32
SALT_SIZE = 8
CODE_PURPOSE = "group"
"""A label that keeps the PAKE for a group's code apart from the PAKE for a lobby's password."""
_CODE_DIGITS = 12


class GroupKey(Strict, frozen=True):
    """All that someone needs to be let in to a group."""

    name: TableName
    secret: Bytes32
    is_private: bool = False

    def __post_init__(self) -> None:
        clean_field(self, "name", text.TABLE_NAME_LENGTH)

    @property
    def id(self) -> str:
        """An id that tells two groups with one name apart. The group's files are named after it."""
        return derive(self.secret, "group id", size=16).hex()

    @property
    def code(self) -> str:
        """The twelve digits that a newcomer types to join a private group.

        The first three tell a lobby which group is meant. The rest are never sent.
        """
        number = int.from_bytes(derive(self.secret, "group code")) % 10**_CODE_DIGITS
        return _in_threes(f"{number:0{_CODE_DIGITS}}")

    def member_proof(self, lobby_nonce: bytes, certificate: bytes) -> bytes:
        """Proves to a lobby that a member has the secret. `certificate` is the lobby's key."""
        return derive(self.secret, "group member", lobby_nonce, certificate)

    def lobby_proof(self, member_nonce: bytes, certificate: bytes) -> bytes:
        """Proves to a member that the lobby with this certificate has the secret."""
        return derive(self.secret, "group lobby", member_nonce, certificate)

    def tag(self, salt: bytes) -> bytes:
        """What a lobby announces while the group meets there.

        Only someone who has the secret can tell which group it stands for.
        """
        return salt + derive(self.secret, "group tag", salt, size=8)

    def is_among(self, tags: Iterable[bytes]) -> bool:
        """Whether any of these announced tags is this group's."""
        return any(constant_time.bytes_eq(tag, self.tag(tag[:SALT_SIZE])) for tag in tags)


def as_group_code(typed: str) -> str | None:
    """A group's code in its usual form, if `typed` is one: twelve digits, however spaced."""
    digits = re.sub(r"[\s.\-\u2010-\u2015]", "", text.fold(typed))
    return _in_threes(digits) if re.fullmatch(f"[0-9]{{{_CODE_DIGITS}}}", digits) else None


def code_prefix(code: str) -> int:
    """The code's first three digits, which tell a lobby which group is meant."""
    return int(code[:3])


def _in_threes(digits: str) -> str:
    return "-".join(digits[start : start + 3] for start in range(0, len(digits), 3))
