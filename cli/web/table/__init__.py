"""The server of `fairdeal table`. docs/table-protocol.md has its routes."""
