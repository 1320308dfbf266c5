"""A plain static host, as careless as one may be."""

import functools
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    extensions_map = {".wasm": "text/plain"}

    def do_GET(self):
        if not self.path.endswith("/index.html"):
            return super().do_GET()
        self.send_response(308)
        self.send_header("Location", self.path.removesuffix("index.html"))
        self.end_headers()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def static_host(folder):
    """Serves the folder and gives its URL. WebAssembly has the wrong type; index.html redirects."""
    with Host(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()
