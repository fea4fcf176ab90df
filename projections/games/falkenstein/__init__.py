"""All that is told of Castle Falkenstein. game.py gathers it."""
