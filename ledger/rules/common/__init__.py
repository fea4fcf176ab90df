"""What every game shares: characters, sessions, secrets, rulings and seats."""
