"""Recovers calls that a model wrote as text. A new form is one entry in `forms.FORMS`."""

from loopcheck.reference.textcalls.merging import merge
from loopcheck.reference.textcalls.recovery import Recovery

__all__ = ["Recovery", "merge"]
