"""For applications that have tools of their own, and can take no others."""
