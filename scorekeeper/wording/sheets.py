"""Sentences about score sheets and exports. Rows count from 1, as in a spreadsheet."""

SENTENCES = {
    "sheet_empty": "The file is empty.",
    "sheet_binary": "This is not a text file. In your spreadsheet, save the sheet as CSV.",
    "sheet_broken": "Row {row} cannot be read: it may have an unclosed quotation mark.",
    "sheet_too_large": "A sheet can have at most {rows} rows and {columns} columns.",
    "sheet_no_header": "No row of names was found above the scores. "
    "A sheet needs a column for each player, with the name at the top.",
    "sheet_no_rounds": "There are no scores below the names in row {row}.",
    "sheet_few_players": "Row {row} names fewer than two players who have scores.",
    "sheet_unnamed_column": "Row {row}, column {column} holds {text:quote}, "
    "but that column has no name at the top.",
    "sheet_two_columns": "Row {row}: columns {columns:and} both look like the {role} column. "
    "Rename or remove one.",
    "sheet_in_cell": "Row {row}, column {column}: {cause}",
    "sheet_in_row": "Row {row}: {cause}",
    "sheet_not_a_score": "{text:quote} is not a whole number.",
    "sheet_separator_unclear": "{text:quote} could be a whole number or a fraction. "
    "Write it without the separator.",
    "sheet_blank": "the score is missing. Type it, or a dash if {name} sat this round out.",
    "sheet_not_a_round": "{text:quote} is not a round number. "
    "A row of sums should be labelled “Total”.",
    "sheet_round_repeated": "round {number} is already in row {first}.",
    "sheet_no_session": "the session is missing.",
    "sheet_not_a_date": "{text:quote} is not a date. Write it like 2026-12-31.",
    "sheet_date_unclear": "{text:quote} could have the day or the month first. "
    "Write it like 2026-12-31, or say which comes first.",
    "sheet_total_wrong": "the total is {given}, but the rounds add up to {sum}.",
    "sheet_unlabelled_total": "this row equals the sum of those above it. If it is the total, "
    "write “Total” beside it, or delete it. If it is a round, add a column of round numbers.",
    "sheet_not_for_game": "{game} cannot be read from a score sheet. Import a JSON export.",
    "sheet_drop_first": "a reset needs a round above it.",
    "sheet_too_many_matches": "A file can hold at most {most} matches.",
    "sheet_column_ignored": "Column {column} is left out: {why}.",
    "sheet_why_running": "it is a column of totals",
    "sheet_why_unmarked": "it is not headed like the other scores. If it is a player’s, rename it",
    "sheet_why_text": "it holds no scores",
    "sheet_row_ignored": "Row {row} is left out: it is not a round.",
    "sheet_title": "The names are taken from row {row}, and what is above it as a title.",
    "sheet_numbering": "Column {column} only counts upward, so it is taken as the round number.",
    "sheet_one_session": "With no session column, all rows are one match, on the first date.",
    "import_known": "Left out, since the group already has them: {count:count=match}.",
    "import_all_known": "The group already has everything in this file, so nothing was added.",
    "sheet_sat_out": "{name} has no score in {count:count=round}, and counts as not playing then.",
    "sheet_encoding": "The file is not UTF-8, and was read as “{encoding}”. "
    "If the names look wrong, choose another encoding.",
    "sheet_total_agrees": "The total in row {row} agrees with the sums.",
    "export_foreign": "This JSON is not a Scorekeeper export.",
    "export_newer": "This export has format {version}, from a newer release of Scorekeeper. "
    "Upgrade to read it.",
    "export_damaged": "The export is damaged at {place}: {detail}",
    "export_unknown_player": "it refers to a player who is not in the list of players.",
    "export_inconsistent": "its parts contradict each other.",
    "import_nothing": "Choose a file, or paste a sheet.",
}
