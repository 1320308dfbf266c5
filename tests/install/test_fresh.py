"""What a newcomer does, in a new Debian root that has only git and make."""

import subprocess

import pytest

from installed import ON_LOOPBACK, assert_starts_and_serves, clone, debian_root, run

# The mounts are private to the command, and so end with it.
ENTER = """
mount -t proc proc "$0/proc" && mount -t tmpfs shm "$0/dev/shm" &&
exec env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin ${http_proxy:+http_proxy="$http_proxy"} \
    chroot "$0" "$@"
"""


@pytest.fixture(scope="module")
def inside(tmp_path_factory):
    root = debian_root(tmp_path_factory.mktemp("fresh") / "root", "git", "make")
    (root / "dev/shm").mkdir(exist_ok=True)
    (root / "etc/hosts").write_text("127.0.0.1 localhost\n::1 localhost\n")
    clone(root / "lightsout")
    assert not (root / "usr/bin/cc").exists()
    yield ["unshare", "--mount", "sh", "-c", ENTER, root]
    run("rm", "-rf", "--one-file-system", root)


def test_make_run(inside):
    arguments = "ARGS=" + " ".join(ON_LOOPBACK)
    assert_starts_and_serves(*inside, "make", "-C", "/lightsout", "run", arguments)


def test_make_test(inside):
    subprocess.run([*inside, "make", "-C", "/lightsout", "test"], check=True)


def test_the_package_installs_and_serves_without_the_checkout(inside):
    script = "make -C /lightsout deb && dpkg -i /lightsout/build/*.deb && rm -r /lightsout"
    subprocess.run([*inside, "sh", "-c", script], check=True)
    assert_starts_and_serves(*inside, "lightsout", *ON_LOOPBACK)
