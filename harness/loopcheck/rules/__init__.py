"""Transcript in, findings and a verdict out. Each rule is a plain function."""
