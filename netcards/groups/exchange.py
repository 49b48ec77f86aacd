"""One end of a connection over which two copies of a group are kept the same.

Each end lists the ids of its facts, then sends those that the other did not list, and from then
on each new fact as it comes.
"""

from collections import deque

from netcards.codec import Malformed
from netcards.groups.facts import id_of
from netcards.groups.group import MAX_CHANGES, MAX_SUMMARIES, Group
from netcards.groups.messages import FACTS_A_MESSAGE, IDS_A_MESSAGE, Facts, Have

# Twice what can be received, because a member's own facts are under no limit.
_MOST_IDS = 2 * (MAX_SUMMARIES + MAX_CHANGES)


class Exchange:
    def __init__(self, group: Group) -> None:
        self.is_caught_up = False
        """Whether all that the other end had when it connected has arrived."""
        self.batches_sent = 0
        self.batches_received = 0
        self._group = group
        self._unlisted: list[bytes] | None = list(group.ids)
        self._theirs: set[bytes] = set()
        self._has_their_list = False
        self._queued = 0
        """How many of the group's facts have been put in `_unsent`, or found not to be needed."""
        self._unsent = deque[bytes]()

    @property
    def has_sent_all(self) -> bool:
        self._queue_new_facts()
        return self.batches_sent > 0 and not self._unsent

    def receive(self, message: Have | Facts) -> None:
        """May raise `GroupFull`."""
        if isinstance(message, Have):
            self._theirs.update(message.ids)
            self._has_their_list = message.is_last
        else:
            self._theirs.update(map(id_of, message.facts))
            self._group.receive(message.facts)
            self.batches_received += 1
            self.is_caught_up = self.is_caught_up or message.is_last
        if len(self._theirs) > _MOST_IDS:
            raise Malformed("more facts than a group can hold")

    def next_message(self) -> Have | Facts | None:
        """None while there is nothing to send."""
        if self._unlisted is not None:
            ids = tuple(self._unlisted[:IDS_A_MESSAGE])
            self._unlisted = self._unlisted[IDS_A_MESSAGE:] or None
            return Have(ids, is_last=self._unlisted is None)
        if not self._has_their_list or self.has_sent_all:
            return None
        count = min(len(self._unsent), FACTS_A_MESSAGE)
        facts = tuple(self._group.facts[self._unsent.popleft()] for _ in range(count))
        self.batches_sent += 1
        return Facts(facts, is_last=not self._unsent)

    def _queue_new_facts(self) -> None:
        if not self._has_their_list:
            return
        new = self._group.ids[self._queued :]
        self._unsent.extend(fact_id for fact_id in new if fact_id not in self._theirs)
        self._queued = len(self._group.ids)
