"""What is live in a campaign of coins."""

from ledger.rules.state import State


class Coins(State):
    purses: dict[int, int] = {}
