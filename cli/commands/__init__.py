"""The commands, a file for each group. Each is imported only when it is run."""
