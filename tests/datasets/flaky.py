"""A loopback server of files in memory, which can answer badly and keeps a log."""

import socket
import struct
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

FAULTS = ("429", "503", "reset", "cut", "stall")


@dataclass(frozen=True)
class Asked:
    path: str
    start: int
    fault: str | None
    port: int
    time: float


class Site(ThreadingHTTPServer):
    """`fault(n)` names what goes wrong with the nth request, if anything."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.log, self.fault = files, [], lambda _: None
        self.has_ranges, self.lock, self.closing = True, threading.Lock(), threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, *_):
        """Clients hang up on purpose here."""

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        site = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        with site.lock:
            fault = site.fault(len(site.log))
            site.log.append(Asked(self.path, start, fault, self.client_address[1], time.time()))
        content = site.files.get(self.path)
        if fault == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.connection.close()
            self.close_connection = True
        elif fault == "login":
            self.answer(200, b"<html>", {"Content-Type": "text/html"})
        elif fault in ("429", "503"):
            self.answer(int(fault), b"later", {"Retry-After": "1"} if fault == "429" else {})
        elif content is None:
            self.answer(404, b"")
        elif not (start and site.has_ranges):
            self.answer(200, content, fault=fault)
        elif start >= len(content):
            self.answer(416, b"")
        else:
            span = f"bytes {start}-{len(content) - 1}/{len(content)}"
            self.answer(206, content[start:], {"Content-Range": span}, fault)

    def answer(self, status, body, headers=None, fault=None):
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault else body)
        if fault == "stall":
            self.server.closing.wait()
        self.close_connection = bool(fault)
