"""The manifests get a strict dry run on a real API server, which listens on loopback only."""

import contextlib
import pathlib
import secrets
import shutil
import socket
import subprocess
import time

import pytest
import yaml

DEPLOY = pathlib.Path(__file__).resolve().parents[2] / "docs/deploy"
PATIENCE = 120  # seconds; only a fault ever waits this long

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["etcd", "kube-apiserver", "kubectl"])),
    reason="put etcd, kube-apiserver and kubectl on PATH, or micromamba to install them",
)


def free_ports(count):
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


@contextlib.contextmanager
def running(folder, command):
    words = command.split()
    with open(folder / f"{words[0]}.log", "w") as log:
        with subprocess.Popen(words, cwd=folder, stdout=log, stderr=log) as process:
            try:
                yield process
            finally:
                process.kill()


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    store, peer, port = free_ports(3)
    token = secrets.token_hex()
    (folder / "tokens.csv").write_text(f"{token},tester,1,system:masters\n")
    (folder / "config").touch()
    subprocess.run(["openssl", "genrsa", "-out", "accounts.key"], cwd=folder, check=True)
    etcd = f"""etcd --data-dir=data --unsafe-no-fsync --listen-peer-urls=http://127.0.0.1:{peer}
        --listen-client-urls=http://127.0.0.1:{store}
        --advertise-client-urls=http://127.0.0.1:{store}"""
    api = f"""kube-apiserver --etcd-servers=http://127.0.0.1:{store} --cert-dir=.
        --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --secure-port={port}
        --endpoint-reconciler-type=none --service-cluster-ip-range=10.0.0.0/24
        --token-auth-file=tokens.csv --service-account-issuer=test
        --service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key"""
    client = f"""kubectl --kubeconfig=config --cache-dir=cache --server=https://127.0.0.1:{port}
        --certificate-authority=apiserver.crt --token={token}"""

    def call(words, given=""):
        command = [*client.split(), *words.split()]
        return subprocess.run(
            command, cwd=folder, input=given, capture_output=True, text=True, timeout=PATIENCE
        )

    with running(folder, etcd), running(folder, api) as server:
        deadline = time.monotonic() + PATIENCE
        # From now on, a pod that is not locked down earns a warning.
        while call("label namespace default pod-security.kubernetes.io/warn=restricted").returncode:
            assert server.poll() is None and time.monotonic() < deadline, f"see {folder}"
            time.sleep(0.5)
        yield call


def dry_run(kubectl, manifest):
    return kubectl("create --dry-run=server --validate=strict --warnings-as-errors -f -", manifest)


@pytest.mark.parametrize("name", ["kubernetes.yaml", "proof-job.yaml"])
def test_the_manifest_is_accepted(kubectl, name):
    manifest = (DEPLOY / name).read_text()
    done = dry_run(kubectl, manifest)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("(server dry run)") == len(list(yaml.safe_load_all(manifest)))


@pytest.mark.parametrize(
    "right, wrong, complaint",
    [
        ("parallelism:", "paralelism:", "unknown field"),
        ("completionMode: Indexed", "completionMode: NonIndexed", "indexed completion mode"),
        ("runAsNonRoot: true", "runAsNonRoot: false", "PodSecurity"),
    ],
)
def test_a_mistake_is_refused(kubectl, right, wrong, complaint):
    done = dry_run(kubectl, (DEPLOY / "proof-job.yaml").read_text().replace(right, wrong))
    assert done.returncode != 0 and complaint in done.stderr
