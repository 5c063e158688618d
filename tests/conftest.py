import os
import signal

import pytest

# On small matrices more threads only wait for each other, for many seconds when the machine is busy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A shell's background job ignores Ctrl-C, and so would the processes that tests start and interrupt.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def own_settings(tmp_path_factory):
    """Keeps every test, and each process that it starts, away from the user's cache, stores and credentials."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("ONTO_ENRICH_")]:
            patch.delenv(name)
        patch.setenv("ONTO_ENRICH_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
