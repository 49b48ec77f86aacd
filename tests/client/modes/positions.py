"""A condition for `StagedSession.advance` that several of these tests share."""


def tricks_taken(count):
    """Holds on the player's turn, once at least `count` tricks of the hand have been taken."""
    return lambda snapshot: (
        snapshot.question and snapshot.table.board and len(snapshot.table.board.tricks) >= count
    )
