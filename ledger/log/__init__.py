"""Signed entries, Merkle trees, checkpoints, keys and envelopes. Knows no game."""
