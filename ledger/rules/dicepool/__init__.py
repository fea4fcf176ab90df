"""A d6 horror game with willpower. docs/rules.md gives each rule by its id."""
