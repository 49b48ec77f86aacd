"""Keeps two copies of a group in sync over a connection between a member and a lobby.

Each end lists the ids of its facts. It then sends the facts that the other end did not list, and
from then on each new fact as it is added.
"""

from collections import deque

from netcards.codec import Malformed
from netcards.groups.facts import id_of
from netcards.groups.group import MAX_CHANGES, MAX_SUMMARIES, Group
from netcards.groups.messages import FACTS_PER_MESSAGE, IDS_PER_MESSAGE, Facts, Have

# The most ids that the other end may list. It is twice the number of facts that a group accepts
# from others, because the facts that a member writes are under no limit.
_MOST_IDS = 2 * (MAX_SUMMARIES + MAX_CHANGES)


class Exchange:
    """One end of the connection. Pass messages to `receive`, and send what `next_message` gives."""

    def __init__(self, group: Group) -> None:
        self.is_caught_up = False
        """Whether all that the other end had when it connected has arrived."""
        self.batches_sent = 0
        """A batch is one `Facts` message."""
        self.batches_received = 0
        self._group = group
        self._ids_to_list: list[bytes] | None = list(group.ids)
        """The ids still to be sent in `Have` messages. None once the last has been sent."""
        self._their_ids: set[bytes] = set()
        self._has_their_list = False
        self._facts_considered = 0
        """How many of the group's facts have been queued to send, or found not to be needed."""
        self._unsent_ids = deque[bytes]()

    @property
    def has_sent_all(self) -> bool:
        """Whether every fact that the other end lacks has been sent."""
        self._queue_new_facts()
        return self.batches_sent > 0 and not self._unsent_ids

    def receive(self, message: Have | Facts) -> None:
        """May raise `GroupFull`."""
        if isinstance(message, Have):
            self._their_ids.update(message.ids)
            self._has_their_list = message.is_last
        else:
            self._their_ids.update(map(id_of, message.facts))
            self._group.receive(message.facts)
            self.batches_received += 1
            self.is_caught_up = self.is_caught_up or message.is_last
        if len(self._their_ids) > _MOST_IDS:
            raise Malformed("more facts than a group can hold")

    def next_message(self) -> Have | Facts | None:
        """None while there is nothing to send."""
        if self._ids_to_list is not None:
            ids = tuple(self._ids_to_list[:IDS_PER_MESSAGE])
            self._ids_to_list = self._ids_to_list[IDS_PER_MESSAGE:] or None
            return Have(ids, is_last=self._ids_to_list is None)
        if not self._has_their_list or self.has_sent_all:
            return None
        count = min(len(self._unsent_ids), FACTS_PER_MESSAGE)
        facts = tuple(self._group.facts[self._unsent_ids.popleft()] for _ in range(count))
        self.batches_sent += 1
        return Facts(facts, is_last=not self._unsent_ids)

    def _queue_new_facts(self) -> None:
        if not self._has_their_list:
            return
        new = self._group.ids[self._facts_considered :]
        self._unsent_ids.extend(fact_id for fact_id in new if fact_id not in self._their_ids)
        self._facts_considered = len(self._group.ids)
