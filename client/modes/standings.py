"""`--standings`: prints each person's results over the games in the data folder."""

import json

from client import standings
from client.output import say
from client.standings import Standing
from client.storage import endings
from client.text import problems
from client.text.standings import sentences
from client.user import User


def run(user: User) -> int:
    """Each file that cannot be read becomes a notice, which is printed when the client exits."""
    survey = endings.survey(user.folder)
    for error in survey.errors:
        user.tell(problems.describe(error))
    my_games = standings.my_games(survey.saved, user.name)
    people = standings.table(saved.summary for saved in my_games)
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
        "beaten": person.share_beaten,
    }
    if person.games_from_unproved_scores:
        row["unproved"] = person.games_from_unproved_scores
    return row
