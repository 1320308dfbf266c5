"""Every form in which a board may be written, as a function from the board to its text."""

import string


def joined(board, separator="", row="{}", between="\n", cell=str):
    return between.join(row.format(separator.join(map(cell, values))) for values in board)


def boxed(board, corners, bar, stroke, between=False):
    rule = corners + corners.join(stroke * 3 for _ in board[0]) + corners
    rows = joined(board, f" {bar} ", f"{bar} {{}} {bar}", f"\n{rule}\n" if between else "\n")
    return f"{rule}\n{rows}\n{rule}\n"


def labelled(board, separator, columns, first_row=None, corner="", row="{}", rule=None):
    """A table with column labels, and with row labels under a corner unless first_row is None."""
    lines = [([] if first_row is None else [corner]) + list(columns[: len(board[0])])]
    for index, values in enumerate(board):
        lines.append(([] if first_row is None else [first_row + index]) + values)
    if rule:
        lines.insert(1, [rule] * len(lines[0]))
    return joined(lines, separator, row)


def flag(value):
    return str(bool(value))


LETTERS, INDICES = string.ascii_uppercase, range(100)

# For any number of states up to ten.
OF_NUMBERS = {
    "digits": joined,
    "csv": lambda b: joined(b, ",", between="\r\n"),
    "tabs": lambda b: joined(b, "\t"),
    "double spaced": lambda b: joined(b, " ", between="\n\n"),
    "slashes": lambda b: joined(b, between="/"),
    "bars": lambda b: joined(b, between="|"),
    "titled": lambda b: "Level one\n" + joined(b, ";"),
    "fenced": lambda b: f"Here is my board:\n```text\n{joined(b)}\n```\nCan it be solved?",
    "size line": lambda b: f"{len(b)} {len(b[0])}\n{joined(b, ' ')}",
    "width by height": lambda b: f"{len(b[0])}x{len(b)}\n{joined(b)}",
    "numpy repr": lambda b: "array([" + joined(b, ", ", "[{}]", ",\n       ") + "], dtype=uint8)",
    "numpy print": lambda b: "[" + joined(b, " ", "[{}]", "\n ") + "]",
    "numpy floats": lambda b: "[" + joined(b, " ", "[{}]", "\n ", "{}.".format) + "]",
    "python": lambda b: "board = [  # mine\n" + joined(b, ", ", "    [{}],") + "\n]\n",
    "python tuples": lambda b: "B = (" + joined(b, ", ", "({})", ", ") + ")",
    "python strings": lambda b: "rows = [" + joined(b, "", "'{}'", ", ") + "]",
    "printed rows": lambda b: joined(b, ", ", "[{}]"),
    "javascript": lambda b: "const b = [\n" + joined(b, ",", "  [{}], // row") + "\n];",
    "c": lambda b: f"int b[{len(b)}][{len(b[0])}] = {{" + joined(b, ",", "{{{}}}", ",") + "};",
    "java": lambda b: "int[][] b = new int[][]{" + joined(b, ", ", "{{{}}}", ",\n") + "};",
    "matlab": lambda b: "A = [" + joined(b, " ", between="; ") + "];",
    "matlab lines": lambda b: "A = [" + joined(b, ", ", between=" % row\n") + "]",
    "markdown": lambda b: labelled(b, " | ", LETTERS, row="| {} |", rule="---"),
    "markdown with index": lambda b: labelled(b, " | ", INDICES, 0, "  ", "| {} |", "--:"),
    "ascii box": lambda b: boxed(b, "+", "|", "-", between=True),
    "drawn box": lambda b: boxed(b, "┼", "│", "─"),
    "sheet": lambda b: labelled(b, ",", LETTERS, 1),
    "pandas csv": lambda b: labelled(b, ",", INDICES, 0),
    "pandas print": lambda b: labelled(b, "  ", INDICES, 0, " "),
    "r csv": lambda b: labelled(b, ",", [f'"V{i + 1}"' for i in INDICES], 1, '""'),
}

OF_TWO_STATES = {
    "dots": lambda b: joined(b, cell=".#".__getitem__),
    "signs": lambda b: joined(b, cell="-+".__getitem__),
    "titled dots": lambda b: "Level one\n" + joined(b, " ", cell=".X".__getitem__),
    "boxed dots": lambda b: boxed([[".#"[v] for v in row] for row in b], "+", "|", "-"),
    "flags": lambda b: joined(b, ",", cell=flag),
    "german flags": lambda b: joined(b, ";", cell=["FALSCH", "WAHR"].__getitem__),
    "python flags": lambda b: "b = [" + joined(b, ", ", "[{}]", ",\n", flag) + "]",
    "python characters": lambda b: str([[".#"[v] for v in row] for row in b]),
}
