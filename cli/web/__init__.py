"""All that a browser gets: pages, the verifier, and the server."""
