"""Keeps credentials out of recorded traffic."""
