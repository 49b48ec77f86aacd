"""Help with a player's turn: the expert's card, cards that play themselves, and the pace."""

from client.storage.profile import Profile
from netcards.bots import make_bot
from netcards.cards import Cards
from netcards.hearts import Board, Rules, View
from netcards.io import turns
from netcards.player.snapshot import Snapshot

FAR_BEHIND = 70
"""More events than a hand has: whoever is this far behind wants to catch up."""
_PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}


def slowness(profile: Profile) -> float:
    return _PACES[profile.pace]


def best_cards(view: View) -> Cards:
    # Seeded, so that asking twice gives the same advice.
    return turns.choose(make_bot("expert", seed=0), view)


def completed(picked: Cards, best: Cards, view: View) -> Cards:
    """The cards that the player had picked when time ran out, made up from the `best` ones."""
    allowed = view.legal_moves() if view.board else view.cards
    chosen = [card for card in picked if card in allowed]
    chosen += [card for card in best if card not in chosen]
    return tuple(chosen[: len(best)])


def nothing_at_stake(board: Board | None, rules: Rules) -> bool:
    """Whether no card that is left can change anyone's score."""
    if board is None or board.over:
        return False
    return not rules.can_still_score(board.taken(), (*board.unplayed, *board.trick.cards))


def plays_itself(view: View, profile: Profile) -> Cards:
    """The card to play without asking, if the player's preferences allow one."""
    legal = view.legal_moves()
    is_forced = profile.play_forced and len(legal) == 1
    is_idle = profile.finish_quickly and nothing_at_stake(view.board, view.rules)
    return legal[:1] if is_forced or is_idle else ()


def owes_answer_on_last_hand(now: Snapshot) -> bool:
    """A person answers before their next card, since the vote lapses when the trick ends."""
    return now.vote is not None and now.vote.proposal.last is not None
