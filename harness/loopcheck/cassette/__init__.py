"""The cassette format: its schema, loading and saving, and what a cassette means."""
