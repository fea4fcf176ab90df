"""Commands, events and state of each game. No I/O, clock or randomness."""
