"""Running one function over many batches: here, on this machine's cores, or on a Dask cluster."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from queue import Empty, SimpleQueue
from typing import Any
from uuid import uuid4

from onto_enrich.errors import OntoEnrichError

_CONNECT_WITHIN = 10  # seconds
_WORKERS_WITHIN = 120

logger = logging.getLogger(__name__)


def on_cores[Batch, Done](
    work: Callable[[Batch], Done], batches: Sequence[Batch], jobs: int
) -> Iterator[tuple[int, Done]]:
    """Each batch's number and result. Raises `OntoEnrichError` if a process dies."""
    if jobs <= 1:
        yield from enumerate(map(work, batches))
        return
    # Unlike multiprocessing's, joblib's processes neither fork the caller nor import its script again.
    from joblib import Parallel, delayed, parallel_config

    with parallel_config("loky", idle_worker_timeout=2, initializer=_follow, initargs=(os.getpid(),)):
        pool = Parallel(jobs, return_as="generator", batch_size=1, max_nbytes=None)
    try:
        yield from enumerate(pool(map(delayed(work), batches)))
    except BrokenExecutor:
        raise OntoEnrichError("A worker process died, perhaps for lack of memory; run with fewer --jobs") from None


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and stop if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # on Windows a launcher may stand between the two
        threading.Thread(target=watch, daemon=True).start()


def cores() -> int:
    """The cores that this process may use, within a container's quota."""
    from joblib import cpu_count

    return cpu_count()


def on_cluster[Batch, Done](
    work: Callable[[Batch], Done], batches: Sequence[Batch], address: str
) -> Iterator[tuple[int, Done]]:
    """Each batch's number and result, as they finish. Dask runs again what a lost worker had."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise OntoEnrichError("--scheduler needs Dask; in onto-enrich's folder, run: pip install '.[dask]'") from None
    try:
        client = Client(address, timeout=_CONNECT_WITHIN, set_as_default=False)
    except OSError, ValueError, TypeError:
        raise OntoEnrichError(f"No Dask scheduler answers at {address}; give it as tcp://HOST:PORT") from None
    logging.getLogger("distributed.client").addFilter(_has_no_traceback)
    try:
        if client.nthreads() and not all(client.run(find_spec, __name__.partition(".")[0]).values()):
            raise OntoEnrichError(f"A worker at {address} lacks onto-enrich; install the same version on each")
        yield from _fed(client, work, batches)
    except KilledWorker:
        raise OntoEnrichError(f"Workers at {address} keep dying on one batch; give them more memory") from None
    except (OSError, CancelledError) as error:
        cause = " ".join(str(error).rpartition(">: ")[2].split())[:200]
        raise OntoEnrichError(f"The Dask cluster at {address} failed ({cause}); mend it and run again") from None
    finally:
        client.close()
        logging.getLogger("distributed.client").removeFilter(_has_no_traceback)


def _has_no_traceback(record: logging.LogRecord) -> bool:
    """Dask logs one when it loses the scheduler, which our own error says in a line."""
    return not record.exc_info


def _fed[Batch, Done](
    client: Any, work: Callable[[Batch], Done], batches: Sequence[Batch]
) -> Iterator[tuple[int, Done]]:
    """The scheduler holds the text of every task that it knows, so it is given only a few for each thread."""
    waiting = list(enumerate(batches))[::-1]
    running: dict[Any, int] = {}
    ended: SimpleQueue[Any] = SimpleQueue()
    while waiting or running:
        if not (threads := sum(client.nthreads().values())):
            logger.warning("The Dask cluster has no workers; waiting up to %d s for one", _WORKERS_WITHIN)
            client.wait_for_workers(1, timeout=_WORKERS_WITHIN)
        while waiting and len(running) < 4 * threads:
            number, batch = waiting.pop()
            # Bound to the function, texts are opaque to Dask, which would else look for its keys among them.
            future = client.submit(partial(work, batch), key=f"analyse-{uuid4().hex}")
            running[future] = number
            future.add_done_callback(ended.put)
        with suppress(Empty):
            future = ended.get(timeout=1)
            number = running.pop(future)
            try:
                yield number, future.result(timeout=_CONNECT_WITHIN)
            except TimeoutError:  # its worker was lost before it handed the result over
                running[future] = number
                future.add_done_callback(ended.put)
