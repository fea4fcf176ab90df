"""A campaign kept open for many seats at once: what each is sent, and how it gets in."""
