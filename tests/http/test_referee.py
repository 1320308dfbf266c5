"""docs/referee.c, against brute force and against the service."""

import functools
import itertools
import os
import random
import subprocess

import pytest

from command_line import reply
from service import PATIENCE, ROOT

AGREED, TOO_HIGH, BAD_INPUT, REFUSED, TOO_LOW, UNSOLVABLE = range(6)
VERDICTS = {AGREED: "Agreed.", TOO_HIGH: "Too high.", TOO_LOW: "Too low."}
STRICT = "-std=c11 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror".split()
SOURCE = (ROOT / "docs/referee.c").read_text()


def build(source, folder):
    """Built away from the project, so that it can include none of it."""
    (folder / "referee.c").write_text(source)
    compiler = os.environ.get("CC", "cc").split()
    subprocess.run([*compiler, *STRICT, "-O3", "referee.c"], cwd=folder, check=True)

    def run(*words, file=b""):
        (folder / "board.txt").write_bytes(file)
        command = ["./a.out", *map(str, words)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=PATIENCE)
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.fixture(scope="module")
def referee(tmp_path_factory):
    return build(SOURCE, tmp_path_factory.mktemp("referee"))


def flipped(presses):
    """The lights that these rows of presses flip."""
    cols = len(presses[0])
    rows = [0, *(int(row, 2) for row in presses), 0]
    return [
        f"{(above ^ row ^ row << 1 ^ row >> 1 ^ below) % 2**cols:0{cols}b}"
        for above, row, below in zip(rows, rows[1:], rows[2:])
    ]


def weight(presses):
    return "".join(presses).count("1")


def scramble(rng, rows, cols, density=0.5):
    cells = [rng.choices("10", [density, 1 - density], k=cols) for _ in range(rows)]
    return flipped(["".join(row) for row in cells])


def check_claims(referee, board, minimum, errors=(-2, -1, 0, 1, 2)):
    for claim in (minimum + error for error in errors if minimum + error >= 0):
        status, printed, _ = referee("board.txt", claim, file="\n".join(board).encode())
        verdict, *presses = printed.splitlines()
        expected = AGREED if claim == minimum else TOO_HIGH if claim > minimum else TOO_LOW
        assert status == expected and verdict.startswith(VERDICTS[status]), (board, claim)
        assert flipped(presses) == board
        assert verdict.endswith(f" {weight(presses)} presses:")
        assert minimum <= weight(presses) <= max(minimum, claim - 1)


def proved_minimum(board):
    answer = reply("grid solve time_limit_ms=60000", given="\n".join(board))
    assert answer["minimality"]["verdict"] == "minimal"
    return answer["press_count"]


def every_grid(rows, cols):
    return itertools.product([f"{row:0{cols}b}" for row in range(2**cols)], repeat=rows)


@pytest.mark.parametrize("rows, cols", [(1, 1), (1, 5), (8, 1), (2, 3), (3, 3), (5, 3), (4, 4)])
def test_against_every_set_of_presses(referee, rows, cols):
    minima = {}
    for presses in sorted(every_grid(rows, cols), key=weight):
        minima.setdefault(tuple(flipped(presses)), weight(presses))
    rng = random.Random(1)
    for board in rng.sample(list(minima), min(len(minima), 20)):
        check_claims(referee, list(board), minima[board])
    unsolvable = [board for board in every_grid(rows, cols) if board not in minima]
    for board in rng.sample(unsolvable, min(len(unsolvable), 20)):
        status, printed, _ = referee("board.txt", 3, file="\n".join(board).encode())
        assert status == UNSOLVABLE and printed.startswith("Unsolvable")


# Even and odd sides, odd nullities, thin boards, and ranks on both sides of the transform's block.
SHAPES = [(5, 5), (9, 9), (11, 11), (16, 16), (19, 19), (23, 23), (30, 30), (33, 33), (39, 39)]
SHAPES += [(2, 255), (256, 2), (7, 11), (14, 4), (15, 23), (31, 47), (47, 31), (19, 24)]


@pytest.mark.parametrize("rows, cols", SHAPES)
def test_against_the_service(referee, rows, cols):
    rng = random.Random(f"{rows}x{cols}")
    draw = functools.partial(scramble, rng, rows, cols)
    for board in ["1" * cols] * rows, draw(0.05), draw(0.3), *(draw() for _ in range(4)):
        check_claims(referee, board, proved_minimum(board))


def test_61_by_61(referee):
    check_claims(referee, ["1" * 61] * 61, 1629, errors=(-1, 0, 1))
    board = scramble(random.Random(61), 61, 61)
    check_claims(referee, board, proved_minimum(board), errors=(0, 1))


def test_claims_that_are_far_out(referee):
    check_claims(referee, ["1" * 39] * 39, 561, errors=(-561, -100, 100, 10**30))


def test_a_size_is_the_board_with_every_light_on(referee):
    assert referee("5", 15) == referee("board.txt", 15, file=b"11111\n" * 5)
    assert referee("2x3", 2) == referee("board.txt", 2, file=b"111\n" * 2)
    assert referee("5", 15)[0] == referee("2x3", 2)[0] == AGREED


def test_a_low_claim_on_a_hard_board_gets_no_minimum(referee):
    printed = "Too low. Every solution has more than 6408 presses.\n"
    assert referee(119, 6408) == (TOO_LOW, printed, "")


def test_it_never_agrees_on_a_list_that_was_cut_short(tmp_path):
    cramped = build(SOURCE.replace("MAX_LEADERS = 1 << 20", "MAX_LEADERS = 2"), tmp_path)
    status, printed, complaint = cramped(61, 1629)
    assert (status, printed) == (REFUSED, "") and "would have to be kept" in complaint


def test_more_than_64_quiet_patterns(referee):
    status, printed, _ = referee(123, 7300)
    presses = printed.splitlines()[1:]
    assert status == TOO_HIGH and flipped(presses) == ["1" * 123] * 123 and weight(presses) < 7300


@pytest.mark.parametrize(
    "file", [b"\xef\xbb\xbf010\r\n111\r\n010\r\n", b"\n0 1 0 \n1\t1\t1\n0,1,0\n\n \n"]
)
def test_files_as_people_save_them(referee, file):
    assert referee("board.txt", 1, file=file) == referee("board.txt", 1, file=b"010\n111\n010")


@pytest.mark.parametrize(
    "words, file, status, message",
    [
        ("5", b"", BAD_INPUT, "give a board"),
        ("5 15 1", b"", BAD_INPUT, "give a board"),
        ("5 -1", b"", BAD_INPUT, "the claim must be a number"),
        ("5 15.0", b"", BAD_INPUT, "the claim must be a number"),
        ("0 0", b"", BAD_INPUT, "at least one row"),
        ("5x0 0", b"", BAD_INPUT, "at least one row"),
        ("5x 15", b"", BAD_INPUT, "5x is not a side"),
        ("x5 15", b"", BAD_INPUT, "x5 is not a side"),
        (". 15", b"", BAD_INPUT, "be read"),
        ("board.txt 1", b"\n", BAD_INPUT, "at least one row"),
        ("board.txt 1", b"010\n11\n", BAD_INPUT, "board.txt:2: 2 lights, but the first row has 3"),
        ("board.txt 1", b"01\n12\n", BAD_INPUT, "board.txt:2: write each light as 0 or 1"),
        ("board.txt 1", b"01\n\n11\n", BAD_INPUT, "board.txt:3: a row after a blank line"),
        ("board.txt 1", b"01\r11\r", BAD_INPUT, "not CR"),
        ("board.txt 1", "01\n11\n".encode("utf-16"), BAD_INPUT, "UTF-8"),
        ("board.txt 1", b"1" * 257, REFUSED, "up to 256"),
        ("board.txt 1", b"1\n" * 257, REFUSED, "up to 256"),
        ("257 1", b"", REFUSED, "up to 256"),
        ("3x4294967299 1", b"", REFUSED, "up to 256"),
        ("256 1", b"", REFUSED, "the 144 quiet patterns have rank 72"),
    ],
)
def test_what_it_cannot_judge(referee, words, file, status, message):
    got, printed, complaint = referee(*words.split(), file=file)
    assert (got, printed) == (status, "") and message in complaint
