"""Shows judged cases: as text, JSON, JUnit, Markdown and HTML."""
