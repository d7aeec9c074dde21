"""The reference tool loop, as docs/reference/reference-loop.md describes. Start at `loop.py`."""

from loopcheck.data.conversation import Junk as Junk
from loopcheck.data.conversation import Thought as Thought
from loopcheck.data.errors import LimitError as LimitError
from loopcheck.data.errors import ToolError as ToolError
from loopcheck.data.transcript import Text as Text
from loopcheck.reference.approvals import Approvals as Approvals
from loopcheck.reference.events import DeadlineError as DeadlineError
from loopcheck.reference.events import Event as Event
from loopcheck.reference.events import LoopError as LoopError
from loopcheck.reference.events import NetworkError as NetworkError
from loopcheck.reference.events import Outcome as Outcome
from loopcheck.reference.events import ProviderError as ProviderError
from loopcheck.reference.events import Status as Status
from loopcheck.reference.events import ToolDropped as ToolDropped
from loopcheck.reference.events import ToolEnd as ToolEnd
from loopcheck.reference.events import ToolPending as ToolPending
from loopcheck.reference.events import ToolStart as ToolStart
from loopcheck.reference.events import TurnEnd as TurnEnd
from loopcheck.reference.events import relay as relay
from loopcheck.reference.loop import Loop as Loop
from loopcheck.reference.settings import Options as Options
from loopcheck.reference.settings import Provider as Provider
from loopcheck.reference.settings import Retries as Retries
from loopcheck.reference.tools import Tool as Tool
