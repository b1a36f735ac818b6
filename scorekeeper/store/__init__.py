"""Models, transactions and migrations. Nothing here knows a rule of either game."""
