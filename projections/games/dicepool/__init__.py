"""All that is told of the dice-pool game. game.py gathers it."""
