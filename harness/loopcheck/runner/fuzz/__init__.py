"""Plays generated cases into a loop, and shrinks each distinct failure."""
