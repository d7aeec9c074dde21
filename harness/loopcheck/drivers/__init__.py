"""Runs a loop under test: in this process, in a worker, or as a command."""
