"""Answers each request with the same stream: `python paced_server.py EVENTS SECONDS_APART`.

With no time between them, all events go out in one write. It serves one connection at a time.
"""

import socket
import sys
import time

import h11
from measure import writes

from loopcheck.cassette.schema import Attempt

WORD = "word "
HEAD = (
    b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n"
    b"transfer-encoding: chunked\r\nconnection: close\r\n\r\n"
)


def read_request(connection: socket.socket) -> None:
    parser = h11.Connection(h11.SERVER)
    while not isinstance(event := parser.next_event(), h11.EndOfMessage | h11.ConnectionClosed):
        if event is h11.NEED_DATA:
            parser.receive_data(connection.recv(1 << 16))


def serve(events: int, gap: float) -> None:
    stream = writes(Attempt(say=WORD * events, fragment=len(WORD)))
    chunks = [b"%x\r\n%b\r\n" % (len(event), event) for event in stream]
    chunks[-1] += b"0\r\n\r\n"  # a client may leave as soon as it has the last event
    pieces = chunks if gap else [b"".join(chunks)]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
        while True:
            with listener.accept()[0] as connection:
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                read_request(connection)
                connection.sendall(HEAD)
                for piece in pieces:
                    time.sleep(gap)  # catching up with a timetable would send events in bursts
                    connection.sendall(piece)


if __name__ == "__main__":
    serve(int(sys.argv[1]), float(sys.argv[2]))
