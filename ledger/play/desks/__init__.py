"""The desks at which a move is carried out: the host's, a seat's, and one that only tries it."""
