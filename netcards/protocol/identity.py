"""A player's private keys for one game. All are derived from one secret, so only that is saved."""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from netcards.crypto.primitives import agree, derive
from netcards.protocol.charter import Level, Player


class Identity:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._signing = Ed25519PrivateKey.from_private_bytes(derive(secret, "signing"))
        self._box = X25519PrivateKey.from_private_bytes(derive(secret, "box"))
        self.key = self._signing.public_key().public_bytes_raw()
        """The public key that checks this player's signatures."""
        self.box = self._box.public_key().public_bytes_raw()
        """The public X25519 key to which others encrypt for this player."""

    def player(self, name: str, bot: Level | None = None, *, hosted: bool = False) -> Player:
        """This player's public description. `hosted` is true for a bot that a lobby runs."""
        return Player(name, self.key, self.box, bot, hosted)

    def sign(self, message: bytes) -> bytes:
        return self._signing.sign(message)

    def seed(self, game: bytes, serial: int) -> bytes:
        """A bot's seed for one deal, which it can derive again after a restart.

        `serial` counts the game's deals. Revealing this seed discloses no other deal's seed.
        """
        return derive(self._secret, "seed", game, serial)

    def secret_shared_with(self, key: bytes) -> bytes:
        """The secret that this player shares with the owner of another public X25519 key."""
        return agree(self._box, key)

    def is_listed_as(self, player: Player, *, hosted: bool) -> bool:
        """Whether `player`, from a line of the log, describes this player truly.

        It must have both of our public keys, and be marked as a lobby's bot exactly if we are one,
        which is what `hosted` says.
        """
        return (player.key, player.box, player.hosted) == (self.key, self.box, hosted)


def is_signed(key: bytes, signature: bytes, message: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except InvalidSignature:
        return False
    return True
