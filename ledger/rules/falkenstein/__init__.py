"""Castle Falkenstein as played in live action. docs/rules.md gives each rule by its id."""
