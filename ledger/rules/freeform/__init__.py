"""Freeform: dice notation, any decks and named pools, for a game whose rules the table knows."""
