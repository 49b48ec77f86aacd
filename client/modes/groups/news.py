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
    """Only what is said from now on, since a table has reported what was said during its game."""
    visit = visit_of(place)
    reported = visit.heard_count
    while True:
        await visit.changed.wait()
        unreported = min(visit.heard_count - reported, len(visit.heard))
        reported = visit.heard_count
        for message in list(visit.heard)[len(visit.heard) - unreported :]:
            if place.is_heard(message):
                report(message)


class Spoken:
    """Each sentence is said when it becomes true, and not again."""

    def __init__(self, place: GroupPlace) -> None:
        self._place = place
        self._present = _present(place)
        self._said = set(self._state())

    def news(self) -> list[str]:
        present = _present(self._place)
        before = self._present
        self._present = present
        sentences = [_change(before.get(member), now) for member, now in present.items()]
        gone = [person.name for member, person in before.items() if member not in present]
        if gone:
            sentences.append(_("Gone: {names}.").format(names=rules.listed(gone)))
        state = self._state()
        sentences += [sentence for sentence in state if sentence not in self._said]
        self._said = set(state)
        return [sentence for sentence in sentences if sentence]

    def _state(self) -> list[str]:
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
            also = group_evening.also_meeting(str(place.other_lobby))
            sentences.append(also + " " + _("Type join to go there.") if can_type else also)
        if not visit_of(place).is_online:
            sentences.append(_("Connection lost. Reconnecting…"))
        elif can_type and not evening.is_playing:
            sentences.append(_("Type start to begin a round."))
        return sentences


def _present(place: GroupPlace) -> dict[bytes, Present]:
    return {person.member: person for person in place.evening.present} if place.evening else {}


def _change(before: Present | None, now: Present) -> str:
    if before is None:
        return _("{name} is here.").format(name=now.name)
    if before.name != now.name:
        return _("{before} is now called {name}.").format(before=before.name, name=now.name)
    return ""
