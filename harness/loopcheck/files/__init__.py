"""Reading and writing files: within the size limits, whole or not at all, and as YAML."""
