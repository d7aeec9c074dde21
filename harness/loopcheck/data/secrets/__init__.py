"""Finds secrets in text: by their shape, by the name beside them, or because they are known.

Every search takes time in proportion to the text, however many secrets are known.
"""
