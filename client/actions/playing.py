"""The actions that play cards, and the pages that show the hand in play."""

from dataclasses import dataclass

from client import assist
from client.actions import needs
from client.actions.action import CannotDo
from client.actions.kinds import Command, Page
from client.actions.needs import TableNeed, table_of
from client.controller import Controller
from client.text import card_parser
from client.text.language import N_, NP_, _
from netcards.cards import Cards
from netcards.player import commands

_HINTS_ALLOWED = TableNeed(
    lambda controller: table_of(controller).charter.options.hints,
    N_("This table plays without hints."),
    "no_hints",
)
_NO_UNANSWERED_LAST_HAND_VOTE = TableNeed(
    lambda controller: not assist.owes_answer_on_last_hand(controller.snapshot),
    N_("First say yes or no to ending the game: your card could make the vote lapse."),
)
_HAND_SCORED = TableNeed(
    lambda controller: table_of(controller).sheets, N_("No hand has been finished yet.")
)


@dataclass(frozen=True)
class Play(Command):
    """Plays one card or passes three. In `--plain` the cards are typed with no word before them."""

    cards: Cards

    needs = (_NO_UNANSWERED_LAST_HAND_VOTE,)

    async def perform(self, controller: Controller) -> None:
        controller.send(commands.Choose(self.cards))


class Claim(Command):
    label = N_("Claim the rest")
    words = NP_("command", "claim")
    help = N_("Takes the remaining tricks, when every card that you hold is a winner.")
    json_name = "claim"
    needs = (needs.MY_TURN,)

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        return place.snapshot.can_claim

    async def perform(self, controller: Controller) -> None:
        controller.send(commands.Claim())


class Hint(Page):
    """The front shows the result of `controller.hint()`."""

    label = N_("Hint")
    words = NP_("command", "hint")
    help = N_("The coach's choice, and the reason for it.")
    needs = (needs.BEGUN, _HINTS_ALLOWED, needs.MY_TURN)


@dataclass(frozen=True)
class Why(Page):
    """The front shows the result of `controller.why(cards)`."""

    cards: Cards

    words = NP_("command", "why")
    argument = N_("CARD")
    help = N_("What the coach thinks of that card. With no card, the reason for the hint.")
    needs = Hint.needs

    @classmethod
    def read(cls, typed: str, place: Controller) -> "Why | Hint":
        view = place.snapshot.question
        cards = card_parser.read_exactly(typed, view.cards if view else ())
        if view and view.board and len(cards) > 1:
            raise CannotDo(_("Ask about one card at a time."))
        return cls(cards) if cards else Hint()


class MyCards(Page):
    words = NP_("command", "hand")
    help = N_("The cards that you hold.")
    needs = (needs.BEGUN, needs.NOT_OVER, needs.SEATED)


class ThisTrick(Page):
    words = NP_("command", "trick, repeat")
    help = N_("The cards on the table, and whose turn it is.")
    needs = (needs.BEGUN, needs.NOT_OVER)


class LastTrick(Page):
    label = N_("Last trick")
    words = NP_("command", "last, last trick")
    help = N_("The last trick, and who took it.")
    needs = (needs.BEGUN, needs.NOT_OVER)


class AllTricks(Page):
    words = NP_("command", "tricks")
    help = N_("Every trick of this hand.")
    needs = (
        needs.BEGUN,
        needs.NOT_OVER,
        TableNeed(
            lambda controller: table_of(controller).charter.options.all_tricks,
            N_("At this table you may look back at the last trick only."),
        ),
    )


class Scores(Page):
    label = N_("Scores")
    words = NP_("command", "score, scores")
    help = N_("The points in this hand, and the totals.")
    needs = (needs.BEGUN,)


class Replay(Page):
    label = N_("Replay the finished hands")
    words = NP_("command", "replay")
    argument = N_("HAND TRICK")
    help = N_("Goes through the finished hands, with everyone's cards.")
    needs = (needs.BEGUN, _HAND_SCORED)


class Coach(Page):
    label = N_("Coach")
    words = NP_("command", "coach")
    help = N_("Your luck and your mistakes in this game.")
    needs = (needs.OVER, needs.SEATED, _HAND_SCORED)
