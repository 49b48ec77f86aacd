from netcards.player.happenings import Happening as Happening
from netcards.player.own_log import Entropy as Entropy
