import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.util import find_spec

import pytest

from onto_enrich import progress
from onto_enrich.corpus import analysing, workers
from onto_enrich.errors import OntoEnrichError
from tests.corpus.analyses import MANY, analysed, as_bytes
from tests.outside import require


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler's address and its two workers, each a process on loopback."""
    require(find_spec("distributed"), "needs the dask extra")
    from distributed import Client

    folder = tmp_path_factory.mktemp("dask")
    contact = folder / "scheduler.json"
    common = [
        "--host",
        "127.0.0.1",
        "--scheduler-file",
        contact,
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    worker = ["dask_worker", "--no-nanny", "--nthreads", "1", "--local-directory", folder]
    processes = [
        subprocess.Popen([sys.executable, "-m", f"distributed.cli.{name}", *common, *more], stderr=subprocess.DEVNULL)
        for name, *more in (["dask_scheduler", "--port", "0"], worker, worker)
    ]
    try:
        for _ in range(1200):
            if contact.exists() and contact.read_text().endswith("}"):
                break
            time.sleep(0.05)
        address = json.loads(contact.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_bytes_even_when_a_worker_is_killed(cluster):
    address, (first, second) = cluster
    pids = dict(workers.on_cluster(lambda _: time.sleep(0.05) or os.getpid(), range(8), address))
    assert set(pids.values()) == {first.pid, second.pid}
    expected = as_bytes(analysed(MANY))
    assert as_bytes(analysed(MANY, scheduler=address)) == expected

    @contextmanager
    def kill_after_one_batch(title, total):
        assert total > 10
        yield lambda steps: first.kill()

    with progress.shown_on(kill_after_one_batch):
        assert as_bytes(analysed(MANY, scheduler=address)) == expected
    assert first.wait() != 0


def test_a_worker_with_other_code_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(analysing, "_code_digest", lambda: "older")
    with pytest.raises(OntoEnrichError, match="another version"):
        analysed(["Tin fell."], scheduler=cluster[0])


def test_an_absent_scheduler_is_one_line(monkeypatch):
    require(find_spec("distributed"), "needs the dask extra")
    monkeypatch.setattr(workers, "_CONNECT_WITHIN", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(OntoEnrichError, match="No Dask scheduler answers"):
            analysed(["Tin fell."], scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(OntoEnrichError, match=r"pip install '\.\[dask\]'"):
        analysed(["Tin fell."], scheduler="unused")


def test_a_dead_process_is_one_line():
    with pytest.raises(OntoEnrichError, match="worker process died"):
        list(workers.on_cores(os._exit, [1, 1], 2))


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_workers_do_not_outlive_a_killed_run():
    script = """if True:
        import os, time
        from onto_enrich.corpus.workers import on_cores
        for _ in on_cores(time.sleep, [0, 100, 100], 2):
            os.kill(os.getpid(), 9)"""
    # The output ends only when every process that holds the pipe has gone.
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60).returncode == -9
