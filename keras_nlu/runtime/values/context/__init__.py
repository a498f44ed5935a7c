"""What the rest of a request adds to a slot's value."""
