"""The HTTP servers: what `serve` and `table` share, and the routes of `serve`."""
