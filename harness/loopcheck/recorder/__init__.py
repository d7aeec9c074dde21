"""Records real traffic: through a loopback proxy, or from inside an httpx client."""

from loopcheck.recorder.transport import RecordingTransport

__all__ = ["RecordingTransport"]
