"""Lanes, decks, commitments and grades. Knows no rules."""
