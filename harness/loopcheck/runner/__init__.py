"""Plays cases into a loop, and turns what happened into results."""
