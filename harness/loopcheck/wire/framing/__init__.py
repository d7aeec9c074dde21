"""Bytes to events and back, whatever the events say."""
