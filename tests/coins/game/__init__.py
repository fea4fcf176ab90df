"""A real game has this as projections/games/NAME/."""
