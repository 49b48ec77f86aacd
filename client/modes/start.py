"""Starts whichever line-by-line mode the flags ask for."""

from client.modes.journey import Journey, travel
from client.user import User


async def run(user: User) -> None:
    """A mode is imported only when it is chosen, which keeps start-up short."""
    flags = user.options
    if flags.json:
        from client.modes.groups.json_mode import JsonGroupFront

        await travel(user, JsonGroupFront(user), Journey.from_flags(user))
    elif flags.autoplay:
        from client.modes.plain.group import AutoplayGroupFront

        await travel(user, AutoplayGroupFront(user), Journey.from_flags(user))
    else:
        from client.modes.plain import home

        await home.run(user)
