"""Records real traffic: through a loopback proxy, or from inside an httpx client."""

from loopcheck.recorder.proxy import Proxy
from loopcheck.recorder.recording import Recording
from loopcheck.recorder.transport import RecordingTransport

__all__ = ["Proxy", "Recording", "RecordingTransport"]
