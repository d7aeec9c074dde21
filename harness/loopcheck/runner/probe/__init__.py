"""Tests a live provider. docs/reference/probing.md is its manual; start reading at `session.py`."""
