"""Snapshots of what a loop did in a case: the same text on every run, and readable in a diff."""
