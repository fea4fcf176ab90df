"""What users ask for, in names and plain values. Each game adds its own moves to these."""
