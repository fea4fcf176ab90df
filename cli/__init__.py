"""The `fairdeal` command."""
