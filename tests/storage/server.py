"""A web server on this computer's loopback address, which stands in for the real downloads."""

import gzip
import hashlib
import random
import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.storage.samples import TEXT
from wordscope.storage.downloads import Download

CONTENT = gzip.compress(TEXT)
LONG = random.Random(0).randbytes(1_000_000)


@contextmanager
def serving(body=CONTENT, status=200, stall=False, promised=CONTENT, ranges=True, certificate=None, pause=0):
    """Yield a Download that expects `promised`, and the list of the ranges that were asked for.

    With no `status` it sends nothing at all. It can `pause` for some seconds in mid-body, and `stall` after.
    """
    requests, ended = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.headers["Range"])
            if status is None:
                ended.wait()
                return
            start = int(self.headers["Range"].strip("bytes=-")) if ranges else 0
            self.send_response(206 if start else status)
            self.send_header("Content-Length", str(max(len(body), len(promised)) - start))
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(body[start : start + 10])
                ended.wait(pause)
                self.wfile.write(body[start + 10 :])
            if stall:
                ended.wait()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = False
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            certificate.configure_cert(context)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        address = f"{'https' if certificate else 'http'}://127.0.0.1:{server.server_port}/plants.gz"
        checksum = hashlib.md5(promised).hexdigest()
        try:
            wanted = Download("Plants", "4 words", "CC0", address, "plants.vec.gz", len(promised), checksum)
            yield wanted, requests
        finally:
            ended.set()
            server.shutdown()
            thread.join()
