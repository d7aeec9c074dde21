"""Tests a live provider. docs/probing.md is its manual; start reading at `session.py`."""
