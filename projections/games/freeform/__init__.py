"""All that is told of a freeform campaign."""
