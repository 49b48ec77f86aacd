"""`--standings --group`: a group's season, from the data folder alone."""

import json

import trio

from client.actions.groups import seasons
from client.groups.kept import KeptGroup, require_group_entry
from client.groups.place import GroupPlace
from client.modes.groups.json_mode import standing_fields
from client.output import say
from client.user import User


def run(user: User, name_or_code: str) -> int:
    key = require_group_entry(user.folder, name_or_code).key
    place = GroupPlace(user, trio.run(KeptGroup.load, user.folder, key))
    if user.options.json:
        say(
            json.dumps(
                {"group": key.name, "rows": [standing_fields(row) for row in place.standings()]}
            )
        )
    else:
        say(*seasons.ShowSeason().sentences(place))
    return 0
