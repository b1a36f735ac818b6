"""Sentences that hold for every game."""

SENTENCES = {
    # Cards
    "unreadable_card": "{text:quote} is not a card. Write cards like 7, 10H, queen of spades, "
    "RK for a red king or JK for a joker.",
    "unreadable_rank": "{text:quote} is not a rank. Write A, 2 to 10, J, Q or K.",
    "cards_too_long": "That is too long to be cards: the most is {most} characters.",
    "card_repeated": "That makes {seen:word} {kind:cards}, and the deck has only {held:word}.",
    "deck_has_no_jokers": "This game is played without jokers.",
    "bad_choice": "“{name}” must be {choices:or}.",
    # House rules
    "unknown_game": "There is no game {game:quote}. Choose {known:or}.",
    "unknown_preset": "There is no preset {preset:quote}. Choose {known:or}.",
    "unknown_house_rule": "There is no house rule {key:quote}. The house rules are {known:and}.",
    "bad_house_rule": "“{label}” must be {wanted}.",
    "wants_number": "a whole number from {low} to {high}",
    "wants_number_or_none": "a whole number from {low} to {high}, or none",
    "wants_switch": "true or false",
    "wants_choice": "{choices:or}",
    "wants_list": "{length:word} whole numbers from {low} to {high}, or none",
    "wants_table": "whole numbers from {low} to {high}, for any of {keys:and}",
    # People
    "name_blank": "A name cannot be blank.",
    "name_too_long": "{name:quote} is too long: a name has at most {most} characters.",
    "name_unprintable": "{name:quote} holds a character that cannot be shown.",
    "name_repeated": "Two players are called {name:quote}. Add an initial to tell them apart.",
    "name_taken": "The group already has a player called {name:quote}. "
    "If they are one person, merge them in the group’s settings.",
    "too_many_people": "A group cannot have more than {most} people.",
    "unknown_player": "Nobody here is called {name:quote}.",
    "player_gone": "That player is no longer here. Reload the page to see who is.",
    "not_seated": "{player:name} is not seated at the table.",
    "already_here": "{player:name} is already in this match.",
    "start_unwanted": "This game has no starting totals.",
    "start_out_of_range": "A starting total must be a whole number within {most} of zero.",
    "merge_self": "Choose two different players to merge.",
    "merge_met": "{players:names} played in the same round, so they are not one person.",
    "merge_mid_round": "{players:names} are both seated for a round whose hands are coming in. "
    "Take one of them out of that match first.",
    "merge_seated": "{players:names} are both in a match that would be left too small. "
    "Change its players first.",
    "done_name": "The group’s name is saved.",
    "done_rename": "Renamed, in every match.",
    "done_retire": "Retired. Their games are kept.",
    "done_return": "Back in the picker.",
    "done_merge": "Merged, with both histories kept.",
    "done_links": "The old links have ended. Share the new one from a match.",
    # Rounds
    "match_over": "This match is over. Play on, or start a rematch, to enter more.",
    "result_stands": "The match is over, and that would change its result. Start a new match with "
    "the new players, or play on first.",
    "rounds_moved": "A {word} has been deleted or put back since this was begun, so {word} "
    "{number} may now be another deal.",
    "round_skipped": "The next {word} is {due}, so {word} {number} cannot be saved yet.",
    "round_taken": "Someone has already saved {word} {number}, with a different entry.",
    "hand_too_late": "That round is complete, and has a different hand for {player:name}. "
    "Correct the round to change it.",
    "no_such_round": "This match has no {word} {number}.",
    "too_many_rounds": "A match cannot have more than {most} rounds.",
    "stale": "Someone else has changed this match since you last saw it. Nothing was changed.",
    "nothing_to_undo": "There is nothing left to undo.",
    "still_over": "The rules are saved, but the match is still over. Raise the limit to play on.",
    # The log
    "by_owner": "{name}’s phone",
    "by_phone": "A phone with no name",
    "by_api": "A program",
    "by_import": "An import",
    "log_start": "Started the match",
    "log_import": "Imported the match",
    "log_add": "Saved {word} {number}",
    "log_correct": "Corrected {word} {number}",
    "log_delete": "Deleted {word} {number}",
    "log_hand": "Sent {player:name}’s hand for {word} {number}",
    "log_table": "Changed the table",
    "log_rename": "Renamed {old} to {new}",
    "log_merge": "Merged two players",
    "log_undo": "Took a change back",
    "log_undo_hand": "Took back {player:name}’s hand",
    "log_undo_round": "Took back a change to {word} {number}",
    "log_joined": "{players:names} joined",
    "log_left": "{players:names} left",
    "log_reseated": "Changed the seats",
    "log_dealer": "Gave the deal to {player:name}",
    "log_starter": "Gave the start to {player:name}",
    "log_starts": "Set a starting total",
    "log_rules": "Changed the house rules",
    "log_ended": "Ended the match",
    "log_reopened": "Reopened the match",
    # Requests
    "not_found": "There is nothing at this link. It may be mistyped, or the group may have "
    "replaced its links or deleted itself.",
    "method_not_allowed": "That address does not take this kind of request.",
    "bad_request": "The request could not be read.",
    "unreadable_json": "The body is not readable JSON: {detail}.",
    "invalid_field": "“{name}”: {detail}.",
    "round_wanted": "Give the round’s number, from 1, so that a repeat cannot save it twice.",
    "round_differs": "The round in the body is not the one in the address.",
    "bad_version": "If-Match must be the match’s version, a whole number.",
    "too_large": "That is too large. The most that can be sent here is {most}.",
    "too_slow": "The request did not arrive in time. Please send it again.",
    "too_many_groups": "Too many groups were started from this address. Try again in a minute.",
    "too_many_wrong_links": "Too many wrong links were tried from this address. "
    "Check the link, and try again in a minute.",
    "too_many_streams": "Too many live connections are open. Try again in a minute.",
    "too_many_uploads": "Too many large files are arriving just now. Try again in a minute.",
    "csrf": "This page had lost its connection to your browser, so nothing was saved. "
    "Please send it again, with cookies allowed.",
    "storage_full": "The server’s disk is full, so it cannot save. Try again when there is room.",
    "storage_unavailable": "The server cannot reach its database just now. Try again in a moment.",
    "server_error": "Something went wrong on our side. Your saved scores are safe.",
    "confirm_delete": "Type “delete” to confirm. This cannot be undone.",
    "bad_date": "{text:quote} is not a date. Write it like 2026-12-31.",
    "period_backwards": "The period ends before it starts.",
    # Running a server
    "database_url": "The database address cannot be read. Write it like "
    "sqlite:///scores.db or postgresql://user:password@host/name.",
    "database_driver": "PostgreSQL needs its driver. In the project’s folder, run: "
    'pip install ".[postgresql]"',
    "database_unopened": "The database cannot be opened: {detail}",
    "database_newer": "This database was written by a newer release of Scorekeeper (format "
    "{revision}). It was left untouched: upgrade Scorekeeper to open it.",
    "database_foreign": "This database holds another program’s tables, and was left untouched.",
    "database_missing": "There is no Scorekeeper database at {place}.",
    "copy_failed": "The copy failed, and nothing was changed: {detail}",
    "backup_exists": "{place} already exists. Choose another name for the backup.",
    "restore_over_data": "The database already holds {groups:count=group}, so nothing was "
    "restored. Add --replace to replace them; they are backed up first.",
    "sqlite_workers": "SQLite serves from one process. Leave out --workers, "
    "or use --database postgresql://…",
    "bad_public_url": "--public-url must be like https://scores.example.org, not {text:quote}.",
    "port_busy": "Port {port} is already in use. Stop the other program, or add --port {other}.",
    "cannot_listen": "Cannot listen on {host}, port {port}: {detail}.",
}
