"""The executable with a route: the same answers as over HTTP, with no socket."""

import json
import os
import pathlib
import pty
import random
import re
import signal
import subprocess

import pytest

from service import EXECUTABLE, ROOT

PROGRAM = str(pathlib.Path(EXECUTABLE).resolve())
MANY = ["grid", "solve", "many=true"]
MANUAL = (ROOT / "docs/command-line.md").read_text()


def run(*words, given=b"", **options):
    given = given.encode() if isinstance(given, str) else given
    done = subprocess.run(
        [PROGRAM, *words], input=given, capture_output=True, timeout=60, **options
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def boards(count):
    rng = random.Random(count)
    return [[f"{rng.getrandbits(5):05b}" for _ in range(5)] for _ in range(count)]


def titled(number, rows):
    return "\n".join([f"Level {number}", *rows, "", ""])


def test_the_manuals_first_example():
    words, shown = re.search(
        r"lightsout (grid .*?)\n```\n\n```text\n(.*?)```", MANUAL, re.S
    ).groups()
    assert run(*words.split()) == (0, shown, "")


@pytest.mark.parametrize(
    "words, target",
    [
        ("ring analyze n=8 k=3", "ring/analyze?n=8&k=3"),
        ("ring solve state=+--+-+ k=3", "ring/solve?state=%2B--%2B-%2B&k=3"),
        ("grid generate rows=4 cols=6 seed=a&b", "grid/generate?rows=4&cols=6&seed=a%26b"),
        ("grid table max_side=6", "grid/table?max_side=6"),
        ("grid solve rows=0", "grid/solve?rows=0"),
    ],
)
def test_json_is_the_http_body(service, words, target):
    assert run(*words.split(), "--json")[1] == service.get("/v1/" + target).text


@pytest.mark.parametrize(
    "words, given, status, error",
    [
        ("grid solve", "010\n111\n010", 0, ""),
        ("ring solve n=9 k=3 -", "100000000", 1, ""),
        ("grid verify presses=00/00", "11\n11", 1, ""),
        ("grid solve", "010\n1x1\n010", 2, "<stdin>:2:2: grid, row 2, cell 2"),
        ("grid solve rows=3 colums=3", "", 2, "lightsout: colums: there is no such field"),
        ("grid solve rows=99999 cols=99999", "", 3, "lightsout: "),
        ("grid analyze rows=20000 cols=20000", "", 0, ""),
        ("ring solve n=4 k=3 -", "", 2, "lightsout: <stdin> is empty"),
        ("grid solve absent.txt", "", 2, "lightsout: cannot open absent.txt"),
        ("grid solve .", "", 2, "lightsout: cannot read ."),
        ("grid solve --rows=3", "", 2, "lightsout: unknown option"),
        ("grid", "", 2, "lightsout: there is no such command"),
    ],
)
def test_exit_statuses_and_errors(words, given, status, error):
    got, printed, complaints = run(*words.split(), given=given)
    assert got == status and complaints.startswith(error)
    assert (bool(printed), bool(complaints)) == (status < 2, status >= 2)


def test_the_judge(service):
    problem = "2\n" + 2 * ("1 0 0 1 1 0\n" * 5)
    assert run("judge", "poj1222", given=problem) == (
        0,
        service.post("/v1/judge/poj1222", problem).text,
        "",
    )


@pytest.mark.parametrize(
    "write, encoding",
    [
        (titled, "utf-8"),
        (lambda n, rows: titled(f"é{n}", rows).replace("\n", "\r\n"), "latin-1"),
        (titled, "utf-16"),
        (lambda n, rows: "\n".join([f"Level {n}", "", "```", *rows, "```", ""]), "utf-8-sig"),
        (lambda n, rows: json.dumps({"id": n, "grid": rows}) + "\n", "utf-8"),
        (lambda n, rows: json.dumps([[*map(int, row)] for row in rows]) + "\n", "utf-8"),
        (lambda n, rows: "/".join(rows) + "\n", "utf-8"),
    ],
)
def test_a_long_file_is_answered_as_if_it_were_whole(service, write, encoding):
    levels = boards(7000)
    levels[6000][2] = "01201"
    body = "".join(write(n, rows) for n, rows in enumerate(levels)).encode(encoding)
    status, printed, complaints = run(*MANY, "--json", given=body)
    whole = service.post("/v1/grid/solve?many=true", body)
    assert len(whole.json["results"]) == 7000 and printed == whole.text
    problem = whole.json["results"][6000]["body"]
    assert (status, complaints) == (2, "<stdin>:{line}:{column}: {detail}\n".format(**problem))


def test_memory_does_not_grow_with_the_file(tmp_path):
    def peak_kib(repeats):
        (tmp_path / "levels").write_text(
            repeats * "".join(titled(*level) for level in enumerate(boards(5000)))
        )
        with subprocess.Popen(
            [PROGRAM, *MANY, tmp_path / "levels"], stdout=subprocess.PIPE
        ) as program:
            program.stdout.read(repeats * 5000 * 100)
            status = pathlib.Path(f"/proc/{program.pid}/status").read_text()
            program.kill()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1])

    assert peak_kib(100) < 2 * peak_kib(10)


def test_a_closed_pipe_is_no_error(tmp_path):
    (tmp_path / "levels").write_text("".join(titled(*level) for level in enumerate(boards(9000))))
    line = f"'{PROGRAM}' grid solve many=true levels | head -1"
    done = subprocess.run(
        line, shell=True, cwd=tmp_path, capture_output=True, text=True, timeout=60
    )
    assert (done.stdout, done.stderr) == ("Level 0\n", "")


def test_a_terminal_shows_progress_and_ctrl_c_gives_the_best_so_far():
    screen, terminal = pty.openpty()
    words = [PROGRAM, *"grid solve rows=256 cols=256 time_limit_ms=60000 --json".split()]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=terminal) as program:
        os.close(terminal)
        shown = b""
        while b"presses, bound" not in shown:
            shown += os.read(screen, 1000)
        program.send_signal(signal.SIGINT)
        assert json.loads(program.communicate(timeout=30)[0])["minimality"]["verdict"] == "unknown"
    os.close(screen)
    assert program.returncode == 0


def test_an_open_pipe_is_answered_as_it_comes_and_can_be_interrupted():
    with subprocess.Popen(
        [PROGRAM, *MANY], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as program:
        program.stdin.write(b"Level 1\n11\n11\n\nLevel 2\n10\n01\n")
        program.stdin.flush()
        assert program.stdout.readline() == b"Level 1\n"
        program.send_signal(signal.SIGINT)
        assert program.wait(30) == 130


def test_gnu_parallel_keeps_the_order(tmp_path):
    levels = "".join(titled(*level) for level in enumerate(boards(40000)))
    (tmp_path / "levels.txt").write_text(levels)
    (tmp_path / "lightsout").symlink_to(PROGRAM)
    line = re.search(r"^parallel .*", MANUAL, re.M)[0]
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    done = subprocess.run(
        line, shell=True, cwd=tmp_path, env=environment, capture_output=True, timeout=60
    )
    pieces = [json.loads(piece)["results"] for piece in done.stdout.splitlines()]
    assert len(pieces) > 1
    assert sum(pieces, []) == json.loads(run(*MANY, "--json", given=levels)[1])["results"]
