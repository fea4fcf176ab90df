"""The parts of a game. Each covers the entries that all games have, and a game extends it."""
