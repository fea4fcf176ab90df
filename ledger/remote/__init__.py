"""A seat's side of a campaign: its copy, and getting requests out and entries in."""
