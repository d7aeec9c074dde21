"""A short cut for the ordinary chunk, which only adds to the open text or to an open call.

Nearly all of a stream is such chunks. The types here admit nothing that the tolerant reader would
treat in any other way, and whatever they refuse goes to that reader, so results are the same.
"""

from typing import Literal

import msgspec

from loopcheck.data.reply import Delta
from loopcheck.wire.dialects.chat.reader import ChatReader


class _Function(msgspec.Struct, gc=False, forbid_unknown_fields=True):
    arguments: str
    name: None = None


class _Fragment(msgspec.Struct, gc=False, forbid_unknown_fields=True):
    index: int
    function: _Function
    id: None = None
    type: str | None = None


class _Delta(msgspec.Struct, gc=False, forbid_unknown_fields=True):
    content: str | None = None
    tool_calls: tuple[_Fragment] | None = None
    role: str | None = None
    refusal: None = None
    reasoning_content: None = None
    reasoning: None = None
    function_call: None = None


class _Choice(msgspec.Struct, gc=False):
    delta: _Delta
    index: Literal[0] = 0
    finish_reason: None = None
    error: None = None


class _Chunk(msgspec.Struct, gc=False):
    choices: tuple[_Choice]
    object: Literal["chat.completion.chunk"] = "chat.completion.chunk"
    usage: None = None
    error: None = None
    type: None = None


_decode = msgspec.json.Decoder(_Chunk).decode
_LF, _CR = b"\n\r"


class FastChatReader(ChatReader):
    _steady = False  # between two events of a turn that is under way

    def feed(self, data: bytes) -> list[Delta]:
        # This loop is inlined on purpose: a call would cost a tenth of an event's time.
        before, blocks, after = _data_blocks(data)
        deltas = self._feed_tolerantly(before) if before else []
        pieces: list[str] = []  # text that is not in the turn yet
        plain = data.isascii() and _CR not in data
        for block in blocks:
            if self._steady and _LF not in block:
                try:
                    if not plain:
                        _check_plain(block)
                    delta = _decode(block).choices[0].delta
                except (msgspec.DecodeError, ValueError, RecursionError):
                    pass
                else:
                    if delta.tool_calls is None:
                        if delta.content and self.text is not None:
                            pieces.append(delta.content)
                            continue
                    elif not delta.content:
                        fragment = delta.tool_calls[0]
                        call = self.router.by_index.get(fragment.index)
                        if call is not None and call.cumulative is None:
                            room = self.turn.argument_room
                            room.left -= call.buffer.write(fragment.function.arguments)
                            if room.left < 0:
                                room.spend(0)
                            self.faults.event += 1
                            continue
            deltas += self._add_text(pieces)
            deltas += self._feed_tolerantly(b"data: %b\n\n" % block)
        if pieces:
            deltas += self._add_text(pieces)
        if after:
            deltas += self._feed_tolerantly(after)
        return deltas

    def _add_text(self, pieces: list[str]) -> list[Delta]:
        if not pieces or self.text is None:
            return []
        text = "".join(pieces)
        self.faults.event += len(pieces)
        pieces.clear()
        self.turn.text_room.spend(self.text.buffer.write(text))
        return [text]

    def _feed_tolerantly(self, data: bytes) -> list[Delta]:
        deltas = super().feed(data)
        self._steady = (
            self.decoder.idle
            and self.choice == 0
            and not (self.done or self.turn.ended or (self.text and self.text.held))
        )
        return deltas


def _data_blocks(data: bytes) -> tuple[bytes, list[bytes], bytes]:
    """`data` as a start, what stands between each "data: " and its blank line, and a rest."""
    blocks = data.split(b"\n\ndata: ")
    if data.startswith(b"data: "):
        before, blocks[0] = b"", blocks[0][6:]
    elif len(blocks) > 1:
        before = blocks.pop(0) + b"\n\n"
    else:
        return data, [], b""
    if blocks[-1].endswith(b"\n\n"):
        blocks[-1] = blocks[-1][:-2]
        return before, blocks, b""
    return before, blocks, b"data: " + blocks.pop()


def _check_plain(block: bytes) -> None:
    """msgspec would take a CR for a space, and does not check the UTF-8 of fields that it skips."""
    if "\r" in block.decode():
        raise ValueError("the block has a line end of another kind")
