"""Each use, the same way: load, decide, save. Pages, the API and commands all come here."""
