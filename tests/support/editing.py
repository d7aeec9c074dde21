"""The reference loop, with a change made to each request on its way out."""

import json
from functools import partial

import httpx

from loopcheck.subjects.adapters.reference import loop
from support.careful_loop import NO_TLS


class Editor(httpx.AsyncBaseTransport):
    def __init__(self, edit):
        self.edit = edit

    async def handle_async_request(self, request):
        body = json.dumps(self.edit(json.loads(request.content)))
        async with httpx.AsyncClient(verify=NO_TLS, trust_env=False) as client:
            response = await client.post(request.url, content=body)
        return httpx.Response(response.status_code, stream=httpx.ByteStream(response.content))


def editing(edit):
    """`edit` takes a request's body, and gives the one to send."""
    return partial(loop, http=Editor(edit))
