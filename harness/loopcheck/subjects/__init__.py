"""What is under test, and how each kind of it is run."""
