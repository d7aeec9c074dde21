"""A gateway under test, with loopcheck as the client before it and the provider behind it."""
