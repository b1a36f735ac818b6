"""Sentences about what a server allows, and has room for."""

SENTENCES = {
    "invite_wanted": "Starting a group here takes a word. Ask whoever runs this server for it.",
    "invite_wrong": "That is not this server’s word. Ask whoever runs it.",
    "group_full": "A group may store {most} on this server, and this would take the group past "
    "that. A match in play goes on. Ask whoever runs the server for more room.",
    "workbook_has_no_room": "The server’s disk is full, so it cannot make a workbook. "
    "The JSON and CSV downloads still work.",
}
