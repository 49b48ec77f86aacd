"""The four kinds of action on a group. Each front handles each kind in one place."""

from client.actions.action import Action, Choice, Need
from client.groups.place import GroupPlace
from client.groups.visit import Visit
from client.text.language import N_

GroupAction = Action[GroupPlace]
GroupNeed = Need[GroupPlace]

AT_A_LOBBY = GroupNeed(lambda place: place.visit, N_("Join the group or host it first."))
ONLINE = GroupNeed(
    lambda place: place.visit and place.visit.is_online,
    N_("The lobby cannot be reached just now."),
    code="offline",
)
A_MEMBER = GroupNeed(
    lambda place: place.kept.me and not place.kept.entry.has_left,
    N_("You are not a member of this group."),
)


class GroupCommand(GroupAction):
    """Changes something, in the same way however it was asked for."""

    def question(self, place: GroupPlace) -> str:
        """What a person must agree to first, if anything."""
        return ""

    async def do(self, place: GroupPlace) -> str:
        """Returns what to tell the player, if anything. May raise `CannotDo`."""
        self.check(place)
        return await self.perform(place) or ""

    async def perform(self, place: GroupPlace) -> str | None:
        raise NotImplementedError


class GroupExit(GroupCommand):
    """A command after which the player is somewhere else."""

    async def perform(self, place: GroupPlace) -> str | None:
        return None


class GroupSubmenu(GroupAction):
    """A choice among other actions."""

    async def choices(self, place: GroupPlace) -> list[Choice]:
        """May raise `CannotDo`, if there is nothing to choose from."""
        raise NotImplementedError


class GroupPage(GroupAction):
    """Something to read. The screen may draw it in its own way."""

    def sentences(self, place: GroupPlace) -> list[str]:
        raise NotImplementedError


def visit_of(place: GroupPlace) -> Visit:
    assert place.visit is not None
    return place.visit
