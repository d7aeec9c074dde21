"""How much input loopcheck takes. Each limit is far above real use."""

from loopcheck.data.errors import LimitError

MIB = 1 << 20

FILE_BYTES = 256 * MIB  # also after gunzip
EXPANDED_BYTES = 256 * MIB  # what repeats and YAML aliases may grow to
REQUEST_BYTES = 128 * MIB
EVENT_BYTES = 64 * MIB
ARGUMENT_BYTES = 32 * MIB
NESTING = 200


def exceeded(what: str, limit: int) -> LimitError:
    """The error for `what` being past a limit in bytes."""
    size = f"{limit // MIB} MiB" if limit % MIB == 0 else f"{limit:,} bytes"
    return LimitError(f"{what} is larger than the limit of {size}")
