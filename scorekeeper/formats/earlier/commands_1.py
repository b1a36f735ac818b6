"""Version 1 of a phone's commands, as later versions read it."""

from scorekeeper.engine.codec import OBJECT, JsonObject


def upgrade(command: JsonObject) -> JsonObject:
    """Version 1 gave one name for each person whom the phone had added, and none for the others.

    It had no strand. Its `despite` repaired round numbers, which nothing does any more.
    """
    people = {player: [name] for player, name in OBJECT.read(command.get("people")).items()}
    return command | {"people": people}
