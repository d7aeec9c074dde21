"""Events to replies and requests, and back. Each dialect is one folder."""
