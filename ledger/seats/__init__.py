"""A seat's side of a campaign: signing requests, keeping them, and sending them by post."""
