"""Storage, through `eventsourcing`. Nothing else in the product knows that library."""
