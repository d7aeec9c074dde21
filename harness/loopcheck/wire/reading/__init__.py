"""What the dialects share in reading replies and requests."""
