"""Plain data types and the helpers on them. Imports nothing else of the project."""
