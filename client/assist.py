"""Help with a player's turn: choosing cards for them, and how long the pauses in play last."""

from client.storage.profile import Profile
from netcards.bots import make_bot
from netcards.cards import Cards
from netcards.hearts import Board, Rules, View
from netcards.io import turns
from netcards.player.snapshot import Snapshot

FAR_BEHIND = 70
"""A number of unread events, larger than one hand has. Beyond it, they are shown with no pauses."""
_SLOWNESS_BY_PACE = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}


def slowness(profile: Profile) -> float:
    """The factor by which the player's chosen pace multiplies every pause."""
    return _SLOWNESS_BY_PACE[profile.pace]


def best_cards(view: View) -> Cards:
    """The card that the expert bot would play, or the three that it would pass."""
    # Seeded, so that asking twice gives the same advice.
    return turns.choose(make_bot("expert", seed=0), view)


def complete_choice(picked: Cards, best: Cards, view: View) -> Cards:
    """The move to make when time runs out: the cards picked so far, topped up from `best`."""
    allowed = view.legal_moves() if view.board else view.cards
    chosen = [card for card in picked if card in allowed]
    chosen += [card for card in best if card not in chosen]
    return tuple(chosen[: len(best)])


def nothing_at_stake(board: Board | None, rules: Rules) -> bool:
    """Whether cards are being played, and none that is left can change anyone's score."""
    if board is None or board.over:
        return False
    return not rules.can_still_score(board.taken(), (*board.unplayed, *board.trick.cards))


def automatic_card(view: View, profile: Profile) -> Cards:
    """The one card to play without asking, if the player's preferences allow that. Else ()."""
    legal = view.legal_moves()
    is_forced = profile.play_forced and len(legal) == 1
    cannot_matter = profile.finish_quickly and nothing_at_stake(view.board, view.rules)
    return legal[:1] if is_forced or cannot_matter else ()


def owes_answer_on_last_hand(snapshot: Snapshot) -> bool:
    """Whether this player has yet to answer a proposal to end the game early.

    A person must answer before their next card, because the vote lapses when the trick ends. The
    cards of `--json` and `--autoplay` do not wait for an answer.
    """
    return snapshot.vote is not None and snapshot.vote.proposal.last is not None
