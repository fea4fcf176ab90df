"""A campaign in memory: the gate, the aggregate, its history, and what a viewer knows."""
