"""A real game has this as ledger/rules/NAME/."""
