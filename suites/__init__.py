"""Ready-made suites: `pytest --pyargs loopcheck.suites --loopcheck-loop myapp:loop`."""
