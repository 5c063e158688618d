import os
import signal
import subprocess
import sys
import threading

import pytest

from onto_enrich.atomic import write_atomically
from onto_enrich.errors import OntoEnrichError

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, links and signals")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out.owl").write_bytes(b"old")
    return tmp_path / "out.owl"


def write_in_a_process(path, prelude):
    script = f"import resource, sys\nfrom onto_enrich.atomic import *\n{prelude}\n"
    script += "write_atomically(sys.argv[1], b'x' * 9999)"
    return subprocess.run([sys.executable, "-B", "-c", script, path], capture_output=True, text=True)


def test_the_mode_and_a_link_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link.owl")
    link.symlink_to(old.name)
    write_atomically(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (True, b"new", 0o640)


def test_a_new_file_gets_its_folder_and_the_usual_mode(old):
    new = old.parent / "a" / "b" / ("x" * 250)
    write_atomically(new, b"new")
    assert (new.read_bytes(), new.stat().st_mode) == (b"new", old.stat().st_mode)


def test_a_write_that_runs_out_of_room_leaves_the_old_file_and_no_litter(old):
    done = write_in_a_process(old, "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))")
    assert "out.owl: cannot be written (File too large)" in done.stderr
    assert (old.read_bytes(), os.listdir(old.parent)) == (b"old", [old.name])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_before_the_end_leaves_the_old_file(old, stop):
    done = write_in_a_process(old, f"os.fsync = lambda file: os.kill(os.getpid(), {stop.value})")
    assert (done.returncode, old.read_bytes()) == (-stop, b"old")
    assert stop is signal.SIGKILL or os.listdir(old.parent) == [old.name]


def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=write_atomically, args=(pipe, b"new"))
    writer.start()
    assert (pipe.read_bytes(), pipe.is_fifo()) == (b"new", True)
    writer.join()


def test_a_place_that_cannot_hold_a_file_is_named(old):
    for path in (old.parent, old / "inside.owl"):
        with pytest.raises(OntoEnrichError, match=f"{path}: cannot be written"):
            write_atomically(path, b"new")
