"""What a program starts as its stdio MCP server: it passes the bytes to loopcheck, and back.

It is run as a script, with loopcheck's host and port. It imports little, so it starts at once.
"""

import os
import socket
import sys
import threading


def relay(host: str, port: str) -> None:
    connection = socket.create_connection((host, int(port)))

    def forward() -> None:
        while data := os.read(0, 1 << 16):
            connection.sendall(data)
        connection.shutdown(socket.SHUT_WR)

    threading.Thread(target=forward, daemon=True).start()
    while data := connection.recv(1 << 16):
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    relay(*sys.argv[1:])
