"""The known bugs in applying a tool's schema."""

from loopcheck.rules.causes.bug import Bug

SCHEMA_BUGS = (
    Bug(
        "arguments-refused",
        "Arguments that fit the tool's schema are refused",
        "The model is told that a correct call is wrong, so the tool can never run.",
        "Check arguments against the whole schema, with its choices, references and every member "
        "of a union. The error that went back to the model says where your check differs.",
        only="execution.lost",
        triggers="fitting-refused",
    ),
)
