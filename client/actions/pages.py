"""The pages of a table that are not about the cards, such as help, the rules and preferences."""

from client.actions import needs
from client.actions.kinds import Page, TableAction
from client.actions.needs import TableNeed
from client.actions.room import ChangeRules
from client.controller import Controller, Venue
from client.text.language import N_, NP_


class Help(Page):
    label = N_("Help")
    words = NP_("command", "help")
    help = N_("The commands that you can use now.")


class Who(Page):
    words = NP_("command", "who")
    help = N_("Who is playing, who is away and who is watching.")
    needs = (needs.AT_A_TABLE,)


class TableRules(Page):
    """Shows the rules. Followed by flags, as in "rules --hands 4", it changes them instead."""

    words = NP_("command", "rules")
    help = N_("The rules at this table.")
    needs = (needs.AT_A_TABLE,)

    @classmethod
    def read(cls, typed: str, place: Controller) -> TableAction:
        return ChangeRules.read(typed, place) if typed else cls()


class Fairness(Page):
    label = N_("Fingerprint and fairness")
    words = NP_("command", "fingerprint, fairness")
    help = N_("The words that friends compare, and how each deal is checked.")
    needs = (needs.WITH_PEOPLE, needs.BEGUN)


class Tables(Page):
    words = NP_("command", "tables")
    help = N_("The tables at this lobby.")
    needs = (needs.WITH_PEOPLE,)


class PastGames(Page):
    words = NP_("command", "history")
    argument = N_("NUMBER")
    help = N_("Replay any game, and ask the coach.")


class Standings(Page):
    label = N_("Standings")
    words = NP_("command", "standings")
    help = N_("You against your friends, and how often the coach finds a mistake.")

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        return needs.is_over(place.snapshot)


class Preferences(Page):
    label = N_("Preferences")
    words = NP_("command", "preferences")
    argument = N_("SETTING VALUE")
    help = N_("Name, language, pace and colours.")


class MyLobby(Page):
    label = N_("My lobby…")
    words = NP_("command", "lobby")
    argument = N_("COMMAND")
    help = N_("Who is here, and what a host can do.")
    needs = (
        TableNeed(
            lambda controller: controller.venue is Venue.HOSTED, N_("You do not host this lobby.")
        ),
    )
