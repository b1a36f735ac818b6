"""The server's store: SQL models, transactions and migrations. It knows no rule of any game."""
