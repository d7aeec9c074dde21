"""The baseline: what a loop is known to fail, and which cases it was judged on."""
