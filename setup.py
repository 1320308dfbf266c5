"""What pyproject.toml cannot say: make builds the wheel's library, which suits any Python 3."""

import os
import pathlib
import re
import subprocess

import setuptools
from setuptools.command.build_ext import build_ext
from wheel.bdist_wheel import bdist_wheel

BUILD = os.environ.get("BUILD", "build")
LIBRARY = "liblightsout-python.so"


class MakeLibrary(build_ext):
    def run(self):
        subprocess.run(["make", "python-library", f"BUILD={BUILD}"], check=True)
        self.mkpath(f"{self.build_lib}/lightsout")
        self.copy_file(f"{BUILD}/pic/{LIBRARY}", f"{self.build_lib}/lightsout/{LIBRARY}")


class PlatformWheel(bdist_wheel):
    def get_tag(self):
        return "py3", "none", super().get_tag()[2]


setuptools.setup(
    version=re.search(r'LO_VERSION "(.*)"', pathlib.Path("core/lightsout.h").read_text("utf-8"))[1],
    ext_modules=[setuptools.Extension("lightsout.library", sources=[])],
    cmdclass={"build_ext": MakeLibrary, "bdist_wheel": PlatformWheel},
    options={"build": {"build_base": f"{BUILD}/python"}},
)
