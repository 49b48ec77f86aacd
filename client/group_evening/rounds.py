"""A member's evening at one lobby: arriving, and then each round and the wait between rounds."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from typing import NoReturn, TypeVar

from client.actions import leaving
from client.actions.groups import evening as actions
from client.actions.groups.kinds import GroupExit
from client.connect.lobby import LobbyAccess, Resume
from client.evening import Evening, NextSeat
from client.group_evening import tables
from client.group_evening.front import GroupFront
from client.groups import finding
from client.groups.identity import Identification
from client.groups.kept import KeptGroup
from client.groups.place import GroupPlace
from client.groups.visit import Visit
from client.text import problems
from client.text.language import _
from client.text.rule_flags import RuleFlags
from client.user import User
from netcards import text
from netcards.groups.messages import Attend, RoundTable
from netcards.hearts import Rules
from netcards.io.tasks import background
from netcards.player.errors import RefusedByLobby
from netcards.protocol.messages import SeatRequest

T = TypeVar("T")


class GroupEvening:
    def __init__(
        self, user: User, lobby: LobbyAccess, kept: KeptGroup, front: GroupFront, *, is_new: bool
    ) -> None:
        """`is_new` says that this player has just made the group, to meet at this lobby."""
        # A private group's secret is given only to this player's own lobby, or to the lobby at
        # which the group is being made. Any other lobby must prove that it already has it.
        may_give_secret = not kept.key.is_private or lobby.hosting or is_new
        self._visit = Visit(lobby.connector, kept, may_give_secret=may_give_secret)
        self.place = GroupPlace(user, kept, lobby, self._visit)
        self._user = user
        self._lobby = lobby
        self._kept = kept
        self._front = front

    async def run(self) -> GroupExit:
        """Returns how the player left."""
        with ExitStack() as locks:
            async with background() as nursery:
                nursery.start_soon(self._visit.run)
                await self._arrive(locks)
                nursery.start_soon(self._look_for_other_lobbies)
                way_out = None
                while way_out is None:
                    way_out = await self._next_step()
        return way_out

    async def _arrive(self, locks: ExitStack) -> None:
        user = self._user
        kept = self._kept
        async with self._front.waiting(_("Joining {group}…").format(group=kept.key.name)):
            await self._visit.wait_for_first_sync()
        me = await Identification(user, kept, self._lobby.connector, locks).choose(self._front)
        await kept.update_entry(lobby=None if self._lobby.hosting else self._lobby.for_friends)
        await kept.add_my_results()
        await actions.SetRules.by_flags(self._rule_flags(), kept.group.usual).do(self.place)
        name = self._name_to_use(me)
        self._visit.attend(Attend(me, name, sits_out=user.options.watch))
        await self._visit.wait_until_let_in()
        if kept.name_of(me) != name:
            sentence = _("Another member is called {wanted}, so in this group you are {name}.")
            user.tell(sentence.format(wanted=name, name=kept.name_of(me)))

    def _rule_flags(self) -> RuleFlags:
        """The rules that were given on the command line.

        In a group, bots only take the seats that people leave empty. So `--bots`, with any
        number but 0, means that bots fill each table up to four seats, or up to `--players`.
        """
        flags = self._user.options.rule_flags
        if self._user.options.bots:
            return RuleFlags({"players": Rules().players, **flags.rules}, flags.options)
        return flags

    def _name_to_use(self, me: bytes) -> str:
        """The name to attend under.

        The member keeps their name in the group if the player has chosen no name (a script need
        not choose one), or if the chosen name differs only as "ann" does from "Ann".
        """
        known = self._kept.group.members.get(me)
        chosen = self._user.profile.name
        if known and (not chosen or text.fold(chosen) == text.fold(known.name)):
            return known.name
        return self._user.name

    async def _look_for_other_lobbies(self) -> NoReturn:
        def consider(found: list[finding.FoundLobby]) -> None:
            others = (lobby for lobby in found if lobby.may_have_members)
            other = next(others, None)
            if other != self.place.other_lobby:
                self.place.other_lobby = other
                self._visit.changed.notify()

        await finding.watch(self._kept.key, last_lobby=None, show=consider, besides=self._lobby.key)

    async def _next_step(self) -> GroupExit | None:
        """Play at this member's table, or wait between rounds. None if the evening goes on."""
        table = self._table_to_play()
        if table:
            return await self._play(table)
        way_out = await self._until_seated(partial(self._front.between_rounds, self.place))
        if isinstance(way_out, actions.Watch):
            return await self._until_seated(partial(self._watch, way_out.table_at(self.place)))
        return way_out

    def _table_to_play(self) -> RoundTable | None:
        """This member's table in the round, unless its game is over or they have left it."""
        table = self._visit.my_table
        wishes = self._visit.wishes
        if table and wishes and not table.is_over and table.name != wishes.left_table:
            return table
        return None

    async def _until_seated(
        self, work: Callable[[], Awaitable[T]], besides: RoundTable | None = None
    ) -> T | None:
        """Run `work`, and return its result.

        If the player is first given a seat at a table other than `besides`, cancel it and return
        None.
        """

        def is_seated() -> bool:
            table = self._table_to_play()
            return table is not None and (besides is None or table.name != besides.name)

        async def interrupt() -> None:
            await self._visit.changed.until(is_seated)
            nursery.cancel_scope.cancel()

        async with background() as nursery:
            nursery.start_soon(interrupt)
            return await work()
        return None

    async def _play(self, table: RoundTable) -> GroupExit | None:
        if not self._front.stays:
            # Sit out the next round, so that it does not wait for someone who is about to go.
            self._visit.change_wishes(sits_out=True)
        next_seat = NextSeat(
            SeatRequest(table.name), Resume.HERE, self._kept.name_of(self._kept.me)
        )
        play = partial(self._attend_table, table, next_seat)
        if self._front.tables().can_ask:
            # A person who is still looking at the finished game is taken to their next table.
            way_out = await self._until_seated(play, besides=table)
        else:
            way_out = await play()
        self._visit.change_wishes(left_table=table.name)
        await tables.hand_in_result(self.place)
        return way_out

    async def _watch(self, table: RoundTable) -> GroupExit | None:
        name = self._kept.name_of(self._kept.me)
        next_seat = NextSeat(SeatRequest(table.name, watch=True), Resume.NO, name)
        return await self._attend_table(table, next_seat)

    async def _attend_table(self, table: RoundTable, next_seat: NextSeat) -> GroupExit | None:
        """Play or watch at one table. Returns how the player left the evening, or None if they
        stay.
        """
        assert self.place.evening is not None
        this_round = self.place.evening.round
        assert this_round is not None
        is_last_game = not (self._front.stays or next_seat.request.watch)
        front = tables.RoundFront(
            self._front, self.place, this_round, table, is_last_game=is_last_game
        )
        evening = Evening(self._user, self._lobby, front)
        try:
            way_out = await evening.run(next_seat)
        except RefusedByLobby as refusal:
            if is_last_game:
                raise
            await front.tell(problems.describe(refusal))
            return None
        # From a person, `Quit` means going home. A script's table ends with `Quit` whenever its
        # game is over, and ends in another way only if the script was told to leave.
        has_quit = isinstance(way_out, leaving.Quit)
        is_going = has_quit if front.can_ask else not has_quit
        if is_last_game or is_going:
            return actions.Quit()
        # If the game was moved to another lobby, the evening at this one is over for this player.
        return None if evening.lobby is self._lobby else actions.GoHome()
