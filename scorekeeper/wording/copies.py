"""Sentences about two copies of a match, and about what waits on a phone."""

from scorekeeper.wording.messages import Message

SENTENCES: dict[str, Message] = {
    "sync_too_much": "A phone can sync at most {groups} groups at once.",
    "history_on_its_way": "This phone is still fetching the group’s older matches. Try again "
    "when the server is in reach.",
    "entry_follows": "It follows the one above.",
    # The comparison
    "choice_needed": "Choose which is right in each marked row. Nothing has been saved yet.",
    "look_again": "The other copy has just changed. Look once more, and save again.",
    "row_round": "{Word} {number}",
    "row_round_of": "{Word} {number} of match {match}",
    "row_adjustment": "Points added or taken off",
    "row_left_out": "A {word} that is left out",
    "row_doubted": "One copy deleted this, and the other changed it.",
    "row_elsewhere": "One copy changed this. The other has put it back in its own match.",
    "row_both_began": "Both phones began a match",
    "row_match": "A {game} match",
    "row_newcomers": "Two newcomers",
    "row_next_match": "Did a new match begin here?",
    "row_overflow": "The match was over before its last {word}s. Put them in the next?",
    "row_notes": "The table’s own rules",
    "row_start": "{player:name}’s starting total",
    "row_hands": "Hands for the round in play",
    "row_late_hands": "Hands that differ from {word} {number}",
    "shown_text": "{text}",
    "shown_total": "{total}",
    "shown_no_start": "None typed",
    "shown_players": "{players:names}",
    "shown_begun": "Began a match, which has {played}",
    "shown_played_on": "Played on, to {word} {count}",
    "shown_deleted": "Deleted it",
    "counted_once": "Another phone saved {word} {number} at the same moment. It counts once.",
    "round_alike": "Someone has saved {word} {number}, with the same entry. Is yours that {word}, "
    "or the next?",
    "choice_same_round": "It is the same {word}",
    # Two matches that were one
    "absorb_says": "The other match is then deleted. Undo brings it back.",
    "absorb_same_match": "That is this match itself.",
    "absorb_other_group": "That match belongs to another group.",
    "absorb_other_game": "That is a match of {game}, which is another game.",
    "absorbed_played_on": "The other match has been played on since. Join the two again.",
    "merged_played_on": "That also changed another match, which has changed again since. Take "
    "back the later changes there first.",
    "log_absorb": "Joined another match to this one",
    "target_absorb": "joining the two matches",
    "import_joined": "In this file, two of the group’s matches are one. Choose “Join two matches” "
    "in either’s menu, and then import the file.",
    "import_combined": "Combined {count:count=match} with the group’s.",
    "import_kept_own": "{Word} {number} differs. The group’s stays, and the file’s is in the log.",
    # A match handed from phone to phone
    "link_damaged": "This link has been cut short or altered, so nothing was changed. Scan the "
    "code again, or copy the whole link.",
    "link_unreadable": "This link holds a match that this Scorekeeper cannot read, so nothing was "
    "changed. It may come from a newer release.",
    "link_newer": "This link was made by a newer Scorekeeper, so nothing was changed. Open the app "
    "with a signal, so that it upgrades, and try again.",
    "link_left_behind": "The other phone has more of an earlier match than this code can hold. "
    "Open that match there, and hand it over too.",
    "link_brings_earlier": "The match before this one is brought up to date too.",
    "link_match_deleted": "You have deleted this match here. Carry on, and then tap Restore.",
    "link_too_long": "This is far longer than any hand-over link, so nothing was changed.",
    "starts_count": "Give one total for each of the {count} players, in the same order.",
    "log_settle": "Made one sheet of two copies",
    "log_substitute": "{player:name} played, not {other:name}",
    "target_substitute": "the change of player",
    "substitute_absent": "{player:name} is not in this match.",
    "substitute_present": "{player:name} is in this match already.",
    "log_day": "Dated {day}",
    "target_day": "the date",
    "day_out_of_range": "A match cannot have been played on {day}.",
    "target_settle": "joining the two copies",
}
