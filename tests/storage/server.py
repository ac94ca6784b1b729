"""A web server on this computer's loopback address, which stands in for the real downloads."""

import gzip
import hashlib
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.storage.samples import TEXT
from wordscope.storage.downloads import Download

CONTENT = gzip.compress(TEXT)


@contextmanager
def serving(body=CONTENT, status=200, stall=False, promised=CONTENT):
    """Yield a Download that expects `promised`, and the list of requests made."""
    requests, ended = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(status)
            self.send_header("Content-Length", str(max(len(body), len(promised))))
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(body)
            if stall:
                ended.wait()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = False
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        address = f"http://127.0.0.1:{server.server_port}/plants.gz"
        checksum = hashlib.md5(promised).hexdigest()
        try:
            yield Download("Plants", "4 words", address, "plants.vec.gz", len(promised), checksum), requests
        finally:
            ended.set()
            server.shutdown()
            thread.join()
