"""How `--plain` prints each of a table's pages. `PRESENTERS` has the function for each page."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from client.actions import keeping, pages, playing, room, table, talking
from client.actions.kinds import Page
from client.actions.needs import room_of, table_of
from client.connect.lobby import LobbyAccess
from client.controller import Controller
from client.modes.plain import my_lobby, past_games, preferences, sentences, table_list, words
from client.modes.plain.looking_back import LookingBack
from client.modes.plain.speech import aloud, say_aloud
from client.output import say
from client.text import coaching, fairness, narration, rule_flags, rules
from client.text.cards import spoken_list
from client.text.language import _

_CHAT_LINES = 20


@dataclass(frozen=True)
class Request:
    """A page that was asked for, and all that is needed to say it."""

    page: Page
    typed: str
    """The text that was typed after the page's command."""
    controller: Controller
    lobby: LobbyAccess
    looking_back: LookingBack


async def _help(request: Request) -> None:
    controller = request.controller
    if controller.snapshot.question:
        say(_("Type a card to play it, or three to pass them: qs, 10c, queen of spades."))
    say(*words.help_lines(table.ACTIONS, controller))


async def _who(request: Request) -> None:
    snapshot = request.controller.snapshot
    if snapshot.table:
        say_aloud(*sentences.seats(request.controller, snapshot.table))
    elif snapshot.room:
        say_aloud(*sentences.room_seats(snapshot, snapshot.room))
    say_aloud(sentences.watchers(snapshot))


async def _rules(request: Request) -> None:
    snapshot = request.controller.snapshot
    terms = snapshot.table.charter if snapshot.table else room_of(request.controller)
    say_aloud(*rules.explain_table(terms.rules, terms.options))


async def _my_cards(request: Request) -> None:
    view = table_of(request.controller).view
    say(sentences.my_cards(view.cards if view else (), request.controller.user.profile))


async def _this_trick(request: Request) -> None:
    table_view = table_of(request.controller)
    cards = sentences.on_the_table(table_view) or _("No card is on the table.")
    say_aloud(cards, sentences.awaited(table_view))


async def _last_trick(request: Request) -> None:
    table_view = table_of(request.controller)
    if table_view.board is None or not table_view.board.tricks:
        say(_("No trick has been taken yet."))
        return
    say(sentences.whole_trick(table_view.board.tricks[-1], table_view.holders, table_view.rules))


async def _all_tricks(request: Request) -> None:
    table_view = table_of(request.controller)
    tricks = table_view.board.tricks if table_view.board else ()
    for number, trick in enumerate(tricks, start=1):
        plays = sentences.whole_trick(trick, table_view.holders, table_view.rules)
        say(_("Trick {number}: {plays}").format(number=number, plays=plays))
    if not tricks:
        say(_("No trick has been taken yet."))


async def _scores(request: Request) -> None:
    say(*sentences.scores(request.controller.snapshot, table_of(request.controller)))


async def _hint(request: Request) -> None:
    advice = await request.controller.hint()
    say_aloud(coaching.hint(advice, _names(request.controller), spoken_list))


async def _why(request: Request) -> None:
    assert isinstance(request.page, playing.Why)
    verdict = await request.controller.why(request.page.cards)
    say_aloud(coaching.why(verdict, _names(request.controller), spoken_list))


async def _replay(request: Request) -> None:
    await request.looking_back.replay(request.typed, request.controller.snapshot.table)


async def _coach(request: Request) -> None:
    await request.looking_back.coach(request.controller.snapshot.table)


async def _history(request: Request) -> None:
    await request.looking_back.history(request.typed)


async def _standings(request: Request) -> None:
    group = request.controller.group
    if group:
        say(*group.season())
    else:
        await past_games.say_standings(request.controller.user)


async def _name_group(request: Request) -> None:
    say(_("Type keep and a name for the group, as in: keep Friday."))


async def _choose_group(request: Request) -> None:
    say(_("Type group and its name, as in: group Friday."))


async def _preferences(request: Request) -> None:
    preferences.present(request.controller.user, request.typed)


async def _chat(request: Request) -> None:
    remarks = request.controller.snapshot.remarks[-_CHAT_LINES:]
    say(*[narration.remark(remark) for remark in remarks] or [_("Nothing has been said.")])


async def _fairness(request: Request) -> None:
    table_view = table_of(request.controller)
    for section in fairness.sections(table_view.charter, table_view.sheets, table_view):
        say_aloud(section.heading + ".", *section.sentences)


async def _tables(request: Request) -> None:
    await table_list.say_tables(request.lobby)


async def _my_lobby(request: Request) -> None:
    await my_lobby.present(request.lobby, request.typed)


async def _seats(request: Request) -> None:
    await _who(request)
    say(*map(words.usage, (room.AddBot, room.MoveToSeat, room.Remove)))


async def _change_rules(request: Request) -> None:
    say(_("Type rules and any of these, as in: rules --players 5 --hands 8."))
    say(*map(aloud, rule_flags.explain()))


async def _change_name(request: Request) -> None:
    name = request.controller.snapshot.me.name
    say(_("You are {name}. To change that, type name and the new one.").format(name=name))


def _names(controller: Controller) -> list[str]:
    return [holder.name for holder in table_of(controller).holders]


PRESENTERS: dict[type[Page], Callable[[Request], Awaitable[None]]] = {
    pages.Help: _help,
    pages.Who: _who,
    pages.TableRules: _rules,
    pages.Fairness: _fairness,
    pages.Tables: _tables,
    pages.PastGames: _history,
    pages.Standings: _standings,
    pages.Preferences: _preferences,
    pages.MyLobby: _my_lobby,
    playing.MyCards: _my_cards,
    playing.ThisTrick: _this_trick,
    playing.LastTrick: _last_trick,
    playing.AllTricks: _all_tricks,
    playing.Scores: _scores,
    playing.Hint: _hint,
    playing.Why: _why,
    playing.Replay: _replay,
    playing.Coach: _coach,
    talking.Chat: _chat,
    keeping.NameGroup: _name_group,
    keeping.ChooseGroup: _choose_group,
    room.ArrangeSeats: _seats,
    room.ChangeRules: _change_rules,
    room.ChangeName: _change_name,
}
