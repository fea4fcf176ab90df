"""What is drawn on a terminal, and read from its keys."""
