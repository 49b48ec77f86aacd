"""A game's fingerprint: a hash of its charter, as words that friends can compare aloud."""

import json
from functools import lru_cache

from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from netcards import codec
from netcards.crypto.primitives import labelled
from netcards.protocol.charter import Charter
from netcards.protocol.charter_line import write_charter

# One word for each value of a byte. Each is a word in both English and French.
WORDS = """
accent agent album alibi animal anorak aquarium arcade article atlas avenue badge ballet banjo
baron basket beige biscuit bison blazer bonus boomerang bouquet bracelet bravo bronze budget
buffet bungalow bus cabaret cable cactus cafe camping canal canoe canyon capital caramel cargo
cascade casino chalet champion chef cinema clown club cobra cocktail code colonel concert condor
continent cousin coyote crayon cricket crocodile cube cyclone delta dessert dialogue diesel
dingo disco domino dragon duo echo eclipse elephant empire expert fable festival fiasco film
flamenco flash folklore football fortune fruit gadget gala garage gazelle gecko geyser glacier
globe golf gong gospel guide hamster harmonica hockey horizon hotel iceberg igloo image jade
jaguar jazz jeep judo jungle karate kayak ketchup kilo kimono kiwi koala laser lasso latin lion
lotus lynx magma mambo mandarin marathon match melon menu metro micro million minute mirage
module motel muffin muscle nature nectar neon ninja nougat oasis ocean octave olive omelette
opera orange origami page panda panorama papyrus parachute parking patio pelican photo piano
pigeon pirate pixel pizza plateau podium poker polo poncho portrait prince puma puzzle python
quartz quiche radar radio ranch ravioli record restaurant robot rodeo rose route rugby safari
salami salon samba sandwich sardine satellite sauce sauna saxophone scooter secret signal
silence ski slalom slogan soda sofa solo sonar sorbet spaghetti sphinx sport sprint station
studio sushi table tango taxi tennis theatre toast tofu torrent totem train trampoline triangle
trio trombone tube tunnel turban turbo vampire veranda video village violet visa volume voyage
wagon western yacht yoga zero zigzag zinc zoo zoom
""".split()


def game_words(charter: Charter) -> str:
    """The charter's fingerprint. Friends who read out the same six words are in the same game."""
    line = charter.line or write_charter(charter)
    if charter.version > 2:
        return _words(line.encode())
    # Earlier versions hashed the list of the charter's values, and their games keep their words.
    return _words(codec.encode(list(json.loads(line).values())))


@lru_cache(maxsize=8)
def _words(charter_bytes: bytes) -> str:
    """Six bytes make a short hash, so a slow one is used. That makes it costly to find two charters
    with the same words."""
    slow = Scrypt(salt=labelled("fingerprint"), length=6, n=2**12, r=8, p=1)
    return " ".join(WORDS[byte] for byte in slow.derive(charter_bytes))
