"""Where moves become entries or requests."""
