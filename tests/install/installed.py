"""What the tests of installed copies share. It needs nothing beyond the standard library."""

import contextlib
import json
import os
import pathlib
import re
import signal
import subprocess
import sys
import threading
import urllib.request

ROOT = pathlib.Path(__file__).resolve().parents[2]
ON_LOOPBACK = ["--host", "127.0.0.1", "--port", "0"]


def run(*command, stdout=subprocess.PIPE, **options):
    return subprocess.run(command, check=True, stdout=stdout, text=True, **options).stdout


def clone(destination):
    run("git", "clone", "--quiet", ROOT.as_uri(), destination)
    return destination


def debian_root(folder, *packages):
    extra = [f"--include={','.join(packages)}"] if packages else []
    run("debootstrap", "--variant=minbase", *extra, "bookworm", folder)
    return folder


def fetch(url, body=None):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(url, body, timeout=60) as reply:
        return reply.read()


def innermost(pid):
    """The last of a chain of child processes. Asked to stop, buildah would kill its child."""
    lists = pathlib.Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for path in lists for child in path.read_text().split()]
    return innermost(int(children[0])) if children else pid


@contextlib.contextmanager
def serving(*command):
    """Runs a command that ends up as the server, and gives its process and URL."""
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd="/") as process:
        try:
            for line in process.stderr:
                print(line, end="", file=sys.stderr)
                if started := re.search(r"listening on (http://127\.0\.0\.1:\d+)", line):
                    break
            else:
                raise AssertionError("the server did not start")
            threading.Thread(target=process.stderr.read, daemon=True).start()
            yield process, started[1]
        finally:
            if process.poll() is None:
                os.kill(innermost(process.pid), signal.SIGTERM)


def assert_serves(url):
    answer = json.loads(fetch(f"{url}/v1/grid/solve", b'{"grid":["010","111","010"]}'))
    assert answer["presses"] == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
    assert b"<title>" in fetch(f"{url}/")
    assert b"openapi: " in fetch(f"{url}/openapi.yaml")


def assert_starts_and_serves(*command):
    with serving(*command) as (_, url):
        assert_serves(url)
