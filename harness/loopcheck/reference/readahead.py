"""Reads a body on a task of its own, so that chunks which arrive together are parsed together.

A provider sends one small chunk an event. Taking each through the reader and out to the consumer
by itself costs three times what the parsing does. What has come is handed on at once.
"""

import asyncio
from collections.abc import AsyncIterator

_BATCH_BYTES = 1 << 16


class ReadAhead:
    def __init__(self, chunks: AsyncIterator[bytes]) -> None:
        self._held = bytearray()
        self._arrived, self._taken = asyncio.Event(), asyncio.Event()
        self._failure: Exception | None = None
        self._over = False
        self._task = asyncio.create_task(self._read(chunks))

    async def take(self) -> bytes:
        """All that has come since the last call; empty at the end of the body."""
        if not self._held and not self._over:
            self._arrived.clear()
            await self._arrived.wait()
        if not self._held and self._failure is not None:
            raise self._failure
        data = bytes(self._held)
        self._held.clear()
        self._taken.set()
        return data

    async def aclose(self) -> None:
        self._over = True
        if self._task.cancel():
            await asyncio.wait([self._task])

    async def _read(self, chunks: AsyncIterator[bytes]) -> None:
        held = self._held
        try:
            async for chunk in chunks:
                if not held:
                    if self._over:  # a transport may swallow the cancellation
                        return
                    if not chunk:
                        await asyncio.sleep(0)
                        continue
                    self._arrived.set()
                held += chunk
                if len(held) >= _BATCH_BYTES:
                    if self._over:
                        return
                    self._taken.clear()
                    await self._taken.wait()
        except Exception as error:
            self._failure = error
        finally:
            self._over = True
            self._arrived.set()
