"""Builds a release's C program as its user would, with the public header alone, and runs it."""

import os
import shlex
import shutil
import subprocess
import tempfile

from service import PATIENCE


def output_of(source, header, library):
    compiler = shlex.split(os.environ.get("CC", "cc"))
    strict = ["-Werror=implicit-function-declaration", "-Werror=incompatible-pointer-types"]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(header, folder)
        program = f"{folder}/program"
        flags = ["-std=c11", *strict, "-I", folder, "-pthread", "-o", program]
        subprocess.run([*compiler, *flags, source, library], check=True)
        return subprocess.check_output([program], text=True, timeout=PATIENCE)
