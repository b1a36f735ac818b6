"""The game's forms, pages and API."""
