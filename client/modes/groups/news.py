"""What has changed at a group's evening since it was last reported."""

from collections.abc import Callable
from typing import NoReturn

from client.actions.groups.kinds import visit_of
from client.groups.place import GroupPlace
from client.groups.visit import Heard
from client.text import group_evening, rules, season
from client.text.language import _
from netcards.groups.messages import Present


async def follow_chat(place: GroupPlace, report: Callable[[Heard], None]) -> NoReturn:
    """Calls `report` for each new message, unless its sender is muted.

    Earlier messages are skipped, because those sent during a game were reported at its table.
    """
    visit = visit_of(place)
    reported = visit.heard_count
    while True:
        await visit.changed.wait()
        # `heard_count` counts every message so far, but `heard` holds only the latest ones.
        unreported = min(visit.heard_count - reported, len(visit.heard))
        reported = visit.heard_count
        for message in list(visit.heard)[len(visit.heard) - unreported :]:
            if place.is_heard(message):
                report(message)


class EveningNews:
    """Turns changes in a group's evening into sentences, for `--plain` and `--autoplay`."""

    def __init__(self, place: GroupPlace) -> None:
        self._place = place
        self._present = _present(place)
        self._said = set(self._current_sentences())

    def news(self) -> list[str]:
        """The sentences that have become true since the last call."""
        present = _present(self._place)
        before = self._present
        self._present = present
        sentences = [
            _arrival_or_rename(before.get(member), person) for member, person in present.items()
        ]
        gone = [person.name for member, person in before.items() if member not in present]
        if gone:
            sentences.append(_("Gone: {names}.").format(names=rules.listed(gone)))
        current = self._current_sentences()
        sentences += [sentence for sentence in current if sentence not in self._said]
        self._said = set(current)
        return [sentence for sentence in sentences if sentence]

    def _current_sentences(self) -> list[str]:
        place = self._place
        evening = place.evening
        assert evening is not None
        group = place.kept.group
        can_type = not place.user.options.autoplay
        sentences = [
            *group_evening.tables(evening.round, group),
            _("Rules: {rules}.").format(rules=group_evening.usual_rules(group.usual)),
            *season.doubts(place.season_games()),
        ]
        if place.other_lobby:
            also_meeting = group_evening.also_meeting(str(place.other_lobby))
            sentences.append(
                also_meeting + " " + _("Type join to go there.") if can_type else also_meeting
            )
        if not visit_of(place).is_online:
            sentences.append(_("Connection lost. Reconnecting…"))
        elif can_type and not evening.is_playing:
            sentences.append(_("Type start to begin a round."))
        return sentences


def _present(place: GroupPlace) -> dict[bytes, Present]:
    return {person.member: person for person in place.evening.present} if place.evening else {}


def _arrival_or_rename(before: Present | None, after: Present) -> str:
    if before is None:
        return _("{name} is here.").format(name=after.name)
    if before.name != after.name:
        return _("{before} is now called {name}.").format(before=before.name, name=after.name)
    return ""
