"""Sentences about two copies of a match, and about what waits on a phone."""

SENTENCES = {
    # Why a phone's commands do not simply go in
    "changed_elsewhere": "Another phone has changed the same thing in this match.",
    "match_begun_elsewhere": "Another phone has begun this match too.",
    "compare_again": "The match has changed since the two copies were compared.",
    "server_lost_changes": "The server is missing changes that this phone has.",
    "name_changed": "Another phone has renamed {was} to {theirs}. On this phone, it is {mine}.",
    "refused_before": "This was refused before.",
    "server_said": "{reason}",
    "sync_too_much": "A phone can sync at most {groups} groups at once.",
    "history_on_its_way": "This phone is still fetching the group’s older matches. Try again "
    "when the server is in reach.",
    "entry_follows": "It follows the one above.",
    # The comparison
    "choice_needed": "Choose which is right in each marked row. Nothing has been saved yet.",
    "look_again": "The other copy has just changed. Look once more, and save again.",
    "row_round": "{word} {number}",
    "row_adjustment": "Points added or taken off",
    "row_next_match": "The next match",
    "row_match": "A {game} match",
    "row_notes": "The table’s own rules",
    "row_start": "{player:name}’s starting total",
    "row_seats": "Seats",
    "row_hands": "Hands for the round in play",
    "shown_text": "{text}",
    "shown_total": "{total}",
    "shown_highest": "The highest total",
    "shown_players": "{players:names}",
    "shown_adjustment": "{player:name} {points:signed}",
    "shown_begun": "Began a new match, with {count:count=round}",
    "shown_played_on": "Played on, to {word} {count}",
    "shown_deleted": "Deleted it",
    "joined_here": "{players:names} joined on this phone.",
    "joined_there": "{players:names} joined on the other.",
    "only_here": "{rounds} from this phone will be added.",
    "only_there": "{rounds} from the other will be added.",
    "same_numbers": "{word}s {numbers:and} are the same.",
    "same_number": "{word} {number} is the same.",
    "same_count": "{rounds} {places:verb=is/are} the same.",
    "import_combined": "Combined {count:count=match} with the group’s.",
    "import_kept_own": "{word} {number} differs. The group’s stays, and the file’s is in the log.",
    # A match handed from phone to phone
    "link_damaged": "This link has been cut short or altered, so nothing was changed. Scan the "
    "code again, or copy the whole link.",
    "link_unreadable": "This link holds a match that this Scorekeeper cannot read, so nothing was "
    "changed. It may come from a newer release.",
    "link_newer": "This link was made by a newer Scorekeeper, so nothing was changed. Open the app "
    "with a signal, so that it upgrades, and try again.",
    "link_too_long": "This is far longer than any hand-over link, so nothing was changed.",
    "starts_count": "Give one total for each of the {count} players, in the same order.",
    "log_settle": "Made one sheet of two copies",
    "target_settle": "joining the two copies",
}
