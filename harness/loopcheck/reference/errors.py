"""How a run fails."""


class LoopError(Exception):
    """The run could not go on."""


class ProviderError(LoopError):
    """The provider reported a failure: with an HTTP status, or inside a response of status 200."""

    def __init__(self, message: str, status: int = 200) -> None:
        super().__init__(message)
        self.status = status


class NetworkError(LoopError):
    """The connection could not be made, or broke. `__cause__` says how."""


class DeadlineError(LoopError):
    """The run took longer than `Options.timeout`."""
