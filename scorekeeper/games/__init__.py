"""A folder for each game. `scorekeeper.registry` lists them."""
