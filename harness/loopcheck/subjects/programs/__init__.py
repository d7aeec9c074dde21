"""Judges a program as it is: one process a task, with the tools served over MCP."""
