"""`preview`: serves the gallery on loopback, and pushes a new one whenever the author saves."""

import json
import secrets
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from paribus.course.gallery import Gallery
from paribus.generator.content.library import Library

POLL = 0.02  # seconds between looks at the files
_WATCHED = ("exercises/**/*.*", "stories/*.*", "misconceptions/*.yaml", "wording.yaml", "syllabus.yaml")

Stamps = dict[Path, int]


class Preview(ThreadingHTTPServer):
    """The page holds keys, so its address carries a secret that other users of the machine don't have."""

    daemon_threads = True

    def __init__(self, gallery: Gallery, folder: Path, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.gallery, self.folder, self.secret = gallery, folder, secrets.token_urlsafe(16)
        self._lock = threading.Lock()

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/{self.secret}/"

    def stamps(self) -> Stamps:
        files = [path for pattern in _WATCHED for path in self.folder.glob(pattern)]
        stamps = {}
        for path in (
            *files,
            *(self.folder / name for name in (*self.gallery.names, self.gallery.story) if name),
        ):
            with suppress(OSError):  # an editor may remove a file before it writes it again
                stamps[path] = path.stat().st_mtime_ns
        return stamps

    def page(self, seed: int) -> str:
        with self._lock:
            return self.gallery.page(Library([self.folder]), seed, live=True)


class _Handler(BaseHTTPRequestHandler):
    server: Preview

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        secret, _, rest = address.path.lstrip("/").partition("/")
        seed = parse_qs(address.query).get("seed", ["0"])[0]
        if not secrets.compare_digest(secret.encode(), self.server.secret.encode()) or not seed.isdecimal():
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header(
            "Content-Type", f"text/{'event-stream' if rest == 'changes' else 'html'}; charset=utf-8"
        )
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        with suppress(ConnectionError):
            if rest == "changes":
                self._follow(int(seed[:9]))
            else:
                self.wfile.write(self.server.page(int(seed[:9])).encode())

    def _follow(self, seed: int) -> None:
        seen = self.server.stamps()
        while True:
            time.sleep(POLL)
            if (now := self.server.stamps()) == seen:
                self.wfile.write(b":\n")  # fails once the tab is closed, which ends this thread
            else:
                seen = now
                self.wfile.write(f"data: {json.dumps(self.server.page(seed))}\n\n".encode())

    def log_message(self, format: str, *args: object) -> None:
        pass
