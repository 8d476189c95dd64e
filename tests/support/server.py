"""A web server that behaves as GitHub Pages does: a sub-path, gzip, ten minutes of caching."""

import contextlib
import functools
import gzip
import math
import mimetypes
import re
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

BASE = "/course/"
# Sites for these tests are built for this address. Pages would serve them on port 80.
SITE_URL = f"http://127.0.0.1{BASE}"
COMPRESSED = {".html", ".css", ".js", ".mjs", ".json", ".xml", ".svg", ".wasm", ".ipynb"}
TYPES = {".mjs": "text/javascript", ".js": "text/javascript", ".wasm": "application/wasm"}


@functools.lru_cache(maxsize=256)
def compressed(content):
    return gzip.compress(content, 6)


class PagesServer(ThreadingHTTPServer):
    """`sites` maps a sub-path to a folder.

    `faults` maps a pattern to a status, to an address to redirect to, or to "stall" or "cut", which
    send half of the file. `log` has the path and body size of each request. `bits_per_second` is
    shared by all of them. `prefixes` maps a pattern to text that is sent before the file.

    To act as another host, `headers` has those to add by a file's suffix, `compressed` has the
    suffixes to compress, and `hides_html` redirects `a/index.html` to `a/` and `a.html` to `a`.
    """

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.sites = {BASE: Path(folder)}
        self.faults = {}
        self.prefixes = {}
        self.headers = {}
        self.compressed = set(COMPRESSED)
        self.hides_html = False
        self.log = []
        self.bits_per_second = None
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + BASE
        self.stopped = threading.Event()
        self.connections = set()
        self.line = threading.Lock()
        self.free_at = 0.0
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()
        for connection in list(self.connections):
            self.shutdown_request(connection)

    def __exit__(self, *_):
        self.stop()

    def process_request(self, request, client_address):
        self.connections.add(request)
        super().process_request(request, client_address)

    def shutdown_request(self, request):
        self.connections.discard(request)
        with contextlib.suppress(OSError):
            request.shutdown(socket.SHUT_RDWR)
        request.close()

    def handle_error(self, request, client_address):
        """Browsers drop connections all the time."""

    def wait_for_line(self, size):
        rate = self.bits_per_second or math.inf
        with self.line:
            start = max(self.free_at, time.monotonic() - 0.01)
            self.free_at = until = start + 8 * size / rate
        time.sleep(max(0, until - time.monotonic()))


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        address = unquote(urlsplit(self.path).path)
        fault = next((f for p, f in self.server.faults.items() if re.search(p, address)), None)
        base = next((each for each in self.server.sites if address.startswith(each)), None)
        if isinstance(fault, int) or not base or ".." in address:
            return self.reply(fault or 404, b"Not found", {})
        if fault and fault.startswith("/"):
            return self.reply(302, b"", {"Location": fault})
        path = self.server.sites[base] / address.removeprefix(base)
        if self.server.hides_html:
            if address.endswith(".html"):
                shorter = re.sub(r"((?<=/)index)?\.html$", "", address)
                return self.reply(308, b"", {"Location": quote(shorter)})
            if (page := path.with_name(f"{path.name}.html")).is_file():
                path = page
        if path.is_dir() and not address.endswith("/"):
            return self.reply(301, b"", {"Location": f"{quote(address)}/"})
        if path.is_dir():
            path /= "index.html"
        if not path.is_file():
            return self.reply(404, b"Not found", {})
        modified = path.stat().st_mtime_ns
        kind = TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
        headers = {"Content-Type": kind, "Cache-Control": "max-age=600", "ETag": f'"{modified}"'}
        headers |= self.server.headers.get(path.suffix, {})
        if self.headers["If-None-Match"] == headers["ETag"]:
            return self.reply(304, b"", headers)
        takes_gzip = "gzip" in self.headers.get("Accept-Encoding", "")
        prefixes = [text for p, text in self.server.prefixes.items() if re.search(p, address)]
        if prefixes:
            body = "".join(prefixes).encode() + path.read_bytes()
        elif path.name == "sitemap.xml":
            body = path.read_bytes().replace(
                SITE_URL.encode(), (self.server.origin + base).encode()
            )
            body, headers["Content-Encoding"] = gzip.compress(body), "gzip"
        elif path.suffix in self.server.compressed and takes_gzip:
            body, headers["Content-Encoding"] = compressed(path.read_bytes()), "gzip"
        else:
            body = path.read_bytes()
        return self.reply(200, body, headers, fault)

    def reply(self, status, body, headers, fault=None):
        self.server.log.append((urlsplit(self.path).path, len(body)))
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        if fault:
            self.wfile.write(body[: len(body) // 2])
            self.server.stopped.wait(120 if fault == "stall" else 0)
            self.close_connection = True
        elif self.server.bits_per_second:
            for start in range(0, len(body), 16384):
                chunk = body[start : start + 16384]
                self.server.wait_for_line(len(chunk))
                self.wfile.write(chunk)
        else:
            self.wfile.write(body)

    def log_message(self, *_):
        pass
