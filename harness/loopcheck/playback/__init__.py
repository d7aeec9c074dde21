"""Plays the provider's side of a cassette: one core, behind a server and two transports."""
