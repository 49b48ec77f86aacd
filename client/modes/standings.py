"""`--standings`: what the games in the data folder add up to."""

import json

from client import standings
from client.output import say
from client.standings import Standing
from client.storage import endings
from client.text import problems
from client.text.standings import sentences
from client.user import User


def run(user: User) -> int:
    """Files that cannot be read are left among the user's notices."""
    survey = endings.survey(user.folder)
    for error in survey.errors:
        user.tell(problems.describe(error))
    mine = standings.my_games(survey.saved, user.name)
    people = standings.table(saved.summary for saved in mine)
    if user.options.json:
        rows = [_row(person) for person in people if person.games]
        say(json.dumps({"group": None, "rows": rows}))
    else:
        say(*sentences(people))
    return 0


def _row(person: Standing) -> dict[str, object]:
    row: dict[str, object] = {
        "name": person.name,
        "games": person.games,
        "wins": person.wins,
        "beaten": person.beaten,
    }
    if person.from_claimed_totals:
        row["unproved"] = person.from_claimed_totals
    return row
