"""Projections that take one entry at a time, and can stop and go on at any entry.

A fold keeps only what is public: events, refs and counts. It is put into words when it is read,
through a `Teller`. So one fold serves every viewer, and a card that is revealed or a name that is
changed later shows in what was fed before.
"""
