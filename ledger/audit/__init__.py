"""Checking a log as a stranger would: entries, claims, receipts, cuts, proofs and forks."""
