"""What the dialects share in writing replies and requests."""
