"""Checks the layering of core/ and server/, under the current folder. Prints a line a fault."""

import collections
import graphlib
import os
import pathlib
import re
import sys

CORE, SERVER = pathlib.Path("core"), pathlib.Path("server")
PUBLIC_HEADER = CORE / "lightsout.h"
SHAPES = CORE / "shape"
INCLUDE = re.compile(r'^\s*#\s*include\s*(["<])(.+?)[">]', re.M)
FAMILY = re.compile(r"(->|\.)\s*family\b|\bLO_(GRID|RING|GRAPH)\b")


def sources(*folders):
    return sorted(path for folder in folders for path in folder.rglob("*.[ch]"))


def includes():
    """Yields each file with each of the project's files that it includes, as the compiler would."""
    for source in sources(CORE, SERVER):
        for quote, name in INCLUDE.findall(source.read_text()):
            places = [source.parent, CORE, SERVER] if quote == '"' else [CORE, SERVER]
            if found := [place / name for place in places if (place / name).is_file()]:
                yield source, pathlib.Path(os.path.normpath(found[0]))


def boundary_faults():
    for source, header in includes():
        if source.parts[0] != header.parts[0] and header != PUBLIC_HEADER:
            yield f"{source} includes {header}: core and server share only {PUBLIC_HEADER}"


def as_modules(source, header):
    return source.with_suffix(""), header.with_suffix("")


def as_folders(source, header):
    """The folders at which two paths part. A folder's own files stand apart from its subfolders."""
    depth = len(pathlib.Path(os.path.commonpath([source.parent, header.parent])).parts) + 1
    return tuple(pathlib.Path(*path.parent.parts[:depth]) for path in (source, header))


def cycle_faults(kind, grouping):
    graph = collections.defaultdict(dict)
    for source, header in includes():
        user, used = grouping(source, header)
        if user != used:
            graph[user].setdefault(used, f"{source} includes {header}")
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
        steps = [graph[user][used] for user, used in zip(cycle, cycle[1:])]
        yield f"{kind} include each other: {'; '.join(steps)}"
        del graph[cycle[0]][cycle[1]]


def family_faults():
    for source in sources(CORE):
        if source != PUBLIC_HEADER and SHAPES not in source.parents:
            for number, line in enumerate(source.read_text().splitlines(), 1):
                if FAMILY.search(line):
                    yield f"{source}:{number}: only {SHAPES}/ may ask which family a puzzle is"


def faults():
    return [
        *boundary_faults(),
        *cycle_faults("modules", as_modules),
        *cycle_faults("folders", as_folders),
        *family_faults(),
    ]


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
