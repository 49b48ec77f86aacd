"""The keys that stand for a table's actions."""

from collections.abc import Hashable

from client.actions import keeping, leaving, pages, playing, talking
from client.actions.kinds import TableAction
from client.controller import Controller
from client.ui import keys
from client.ui.bindings import Binding

_IN_THE_WAITING_ROOM: dict[Binding, TableAction] = {
    keys.HELP: pages.Help(),
    keys.HISTORY: talking.Chat(),
}
_IN_A_GAME: dict[Binding, TableAction] = {
    keys.HELP: pages.Help(),
    keys.HINT: playing.Hint(),
    keys.CLAIM: playing.Claim(),
    keys.LAST_TRICK: playing.LastTrick(),
    keys.SCORES: playing.Scores(),
    keys.REPLAY: playing.Replay(),
    keys.REVIEW: playing.Coach(),
    keys.STANDINGS: pages.Standings(),
    keys.REMATCH: leaving.Rematch(),
    keys.KEEP_GROUP: keeping.NameGroup(),
    keys.NUDGE: talking.Nudge(),
    keys.CHAT: talking.Chat(),
    keys.FINGERPRINT: pages.Fairness(),
}


def meaning(pressed: Hashable, controller: Controller) -> Hashable:
    """The action of a shortcut. Anything else is returned as it is."""
    if isinstance(pressed, Binding):
        return _shortcuts(controller).get(pressed, pressed)
    return pressed


def is_available(key: Binding, controller: Controller) -> bool:
    """Whether the action that this key stands for can be done now."""
    return _shortcuts(controller)[key].is_available(controller)


def shown(action: TableAction, controller: Controller) -> str:
    """The name of the action's key, or an empty string if it has none."""
    bound = (key for key, its_action in _shortcuts(controller).items() if its_action == action)
    return next((key.shown for key in bound), "")


def _shortcuts(controller: Controller) -> dict[Binding, TableAction]:
    return _IN_A_GAME if controller.snapshot.table else _IN_THE_WAITING_ROOM
