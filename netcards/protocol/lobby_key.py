"""Shows a lobby's key, the hash of its certificate, as words that friends can compare aloud."""

from netcards.protocol.fingerprint import WORDS

# Each word is a byte, so an impostor would need about 2^80 tries to make a key that matches.
_WORDS_SHOWN = 10


def key_words(key: bytes) -> str:
    return " ".join(WORDS[byte] for byte in key[:_WORDS_SHOWN])
