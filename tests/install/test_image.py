"""Builds the Dockerfile and runs the image, with Docker or with buildah alone."""

import json
import os
import pathlib
import stat
import subprocess

import pytest

from installed import ON_LOOPBACK, ROOT, assert_serves, debian_root, fetch, run, serving

TAG = "lightsout:test"
BASE = "docker.io/library/debian:bookworm-slim"


class Docker:
    def __init__(self, folder):
        run("docker", "build", "--tag", TAG, ROOT)
        (image,) = json.loads(run("docker", "image", "inspect", TAG))
        self.config = image["Config"]
        self.files = folder / "files"
        self.files.mkdir()
        container = run("docker", "create", TAG).strip()
        run("docker", "export", "--output", folder / "files.tar", container)
        run("docker", "rm", container)
        run("tar", "-xf", folder / "files.tar", "-C", self.files, "--exclude=dev")

    def command(self, program, *arguments):
        options = ["--rm", "--read-only", "--cap-drop=ALL", "--network=host"]
        return ["docker", "run", *options, "--entrypoint", program, TAG, *arguments]


class Buildah:
    """Needs no engine and no image registry: the base is bootstrapped from Debian's packages."""

    def __init__(self, folder):
        storage = ["--root", folder / "images", "--runroot", folder / "run"]
        self.buildah = ["buildah", *storage, "--storage-driver=vfs"]
        base = run(*self.buildah, "from", "scratch").strip()
        run(*self.buildah, "add", base, debian_root(folder / "debian"), "/")
        run(*self.buildah, "commit", "--rm", base, BASE)
        options = ["--isolation=chroot", "--pull-never", "--format=docker"]
        run(*self.buildah, "bud", *options, "--tag", TAG, ROOT)
        self.config = json.loads(run(*self.buildah, "inspect", TAG))["Docker"]["config"]
        self.container = run(*self.buildah, "from", "--pull-never", TAG).strip()
        self.files = pathlib.Path(run(*self.buildah, "mount", self.container).strip())

    def command(self, *words):
        return [*self.buildah, "run", "--isolation=chroot", self.container, "--", *words]


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    folder = tmp_path_factory.mktemp("image")
    yield {"docker": Docker, "buildah": Buildah}[os.environ["ENGINE"]](folder)
    run("rm", "-rf", folder)


def test_it_is_small(image):
    size = sum(path.lstat().st_size for path in image.files.rglob("*"))
    print(f"The image holds {size / 1e6:.1f} MB.")
    assert 1e6 < size < 15e6


def test_its_user_is_not_root_and_can_write_nowhere(image):
    assert image.config["User"] == "65532:65532"
    for path in image.files.rglob("*"):
        about = path.lstat()
        assert 65532 not in (about.st_uid, about.st_gid), path
        assert path.is_symlink() or not about.st_mode & stat.S_IWOTH, path


def test_it_solves_and_its_healthcheck_tells_the_truth(image):
    assert "LIGHTSOUT_HOST=0.0.0.0" in image.config["Env"]
    kind, *healthcheck = image.config["Healthcheck"]["Test"]
    assert kind == "CMD"
    with serving(*image.command(*image.config["Entrypoint"], *ON_LOOPBACK)) as (process, url):
        assert_serves(url)
        probe = image.command(*healthcheck, "--port", url.rsplit(":", 1)[1])
        assert subprocess.run(probe).returncode == 0
    assert process.returncode == 0
    assert subprocess.run(probe).returncode == 1


def test_it_reads_every_encoding(image):
    text = "Rätsel für Anfänger\n.¤.\n¤¤¤\n.¤.\n"
    bodies = [text.encode(name) for name in ("utf-8", "utf-8-sig", "latin-1")]
    bodies += [f"\ufeff{text}".encode(name) for name in ("utf-16-le", "utf-16-be")]
    with serving(*image.command(*image.config["Entrypoint"], *ON_LOOPBACK)) as (_, url):
        for body in bodies:
            answer = json.loads(fetch(f"{url}/v1/grid/solve?format=strings", body))
            assert answer["presses"] == ["000", "010", "000"], body
