"""Recorded traffic in and out: importers, redaction, cassettes made of it, and export."""
