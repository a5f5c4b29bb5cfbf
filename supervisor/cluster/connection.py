"""The keeper's side of a cluster: connects to it, submits jobs, and sends the commits that they need.

The ignored files that `cluster_files` names are sent too. No other untracked file ever reaches a worker.
"""

import logging
import os
import queue
import re
import stat
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from supervisor.cluster import worker
from supervisor.cluster.job import IgnoredFile, Job, JobResult
from supervisor.config.envfile import KEY
from supervisor.errors import SupervisorError
from supervisor.git import index, packs
from supervisor.redaction import without_model_keys
from supervisor.text import one_line

CONNECT_TIMEOUT, ANSWER_TIMEOUT, TRANSFER_TIMEOUT = 5.0, 15.0, 120.0  # seconds
RETRY_AFTER = 60.0  # seconds in which a cluster that has failed is not tried again
WITHOUT_WORKERS = 10.0  # seconds that a job waits for a lost worker to come back
MARGIN = 600.0  # seconds that a worker gets on top of a job's timeouts, for its checkout
_PIECE = 4_000_000  # bytes of a pack in one call
MAX_IGNORED = 50_000_000  # bytes of ignored files in all; they are sent with every check
ASK_DOCTOR = "`supervisor doctor` checks the cluster."


class Unavailable(SupervisorError):
    """The cluster cannot run a job. That says nothing about the job's commit."""


class Cluster:
    """A connection to a scheduler, which any number of threads may use."""

    def __init__(self, address: str, env: Mapping[str, str]) -> None:
        """Connect, with the Dask settings of the user whose environment this is. Raises `Unavailable`."""
        self.address, self._topic = address, f"supervisor-{os.urandom(8).hex()}"
        self._starts: dict[str, queue.SimpleQueue[dict[str, Any]]] = {}  # by a job's key
        with self._reporting("cannot be reached"):
            self._client = _connect(address, env)
            self._client.subscribe_topic(self._topic, self._on_start)

    def close(self) -> None:
        with suppress(Exception):
            self._client.close(timeout=2)

    def capacity(self) -> int:
        """Return how many jobs the workers can run at once."""
        return sum(self._workers().values())

    def describe_workers(self) -> dict[str, Any]:
        """Return, by each worker's address, the result of `worker.describe` or the error that it raised."""
        addresses = list(self._workers())
        with ThreadPoolExecutor(32) as pool:
            return dict(zip(addresses, pool.map(self._describe, addresses), strict=True))

    def _describe(self, address: str) -> Any:
        try:
            answers = self._client.run(worker.describe, workers=[address], callback_timeout=ANSWER_TIMEOUT)
            return answers[address]
        except Exception as error:
            return error

    def _workers(self) -> dict[str, int]:
        """Return the number of threads of each worker, by its address."""
        with self._reporting("has stopped answering"):
            return dict(self._client.nthreads(callback_timeout=ANSWER_TIMEOUT))

    def run(self, job: Job, root: Path, *, is_urgent: bool, watch: Callable[[str | None], None]) -> JobResult:
        """Run a job whose commit is in the repository at `root`. Dask repeats it if its worker is lost.

        `watch` is called often, with the worker's address once there is one. If it raises, the job is ended.
        """
        if not self.capacity():
            raise Unavailable(f"The cluster at {self.address} has no workers.", ASK_DOCTOR)
        key = f"check-{os.urandom(8).hex()}"
        self._starts[key] = queue.SimpleQueue()
        with self._reporting("has stopped answering"):
            future = self._client.submit(worker.run, job, self._topic, key, key=key, priority=int(is_urgent))
        try:
            self._wait_for(future, job, root, watch)
            with self._reporting("could not run a check"):
                outcome: JobResult = future.result(TRANSFER_TIMEOUT)
            return outcome
        finally:
            del self._starts[key]
            future.release()  # which cancels it, if it is not done

    def _wait_for(self, future: Any, job: Job, root: Path, watch: Callable[[str | None], None]) -> None:
        address, deadline = None, float("inf")
        last_asked = last_had_workers = time.monotonic()
        while not future.done():
            watch(address)
            with suppress(queue.Empty):
                start = self._starts[future.key].get(timeout=0.05)
                address = start["address"]
                if start["pack"]:
                    self._send_commits(job, root, start, watch)
                deadline = time.monotonic() + job.timeout * (len(job.setups) + 1) + MARGIN
            now = time.monotonic()
            if now - last_asked > 1:
                last_asked = now
                if self.capacity():
                    last_had_workers = now
            if last_asked - last_had_workers > WITHOUT_WORKERS:
                raise Unavailable(f"The cluster at {self.address} has lost all its workers.", ASK_DOCTOR)
            if now > deadline:
                raise Unavailable(f"The worker {address} has stopped answering.", ASK_DOCTOR)

    def _on_start(self, event: tuple[float, dict[str, Any]]) -> None:
        if starts := self._starts.get(event[1]["key"]):
            starts.put(event[1])

    def _send_commits(
        self, job: Job, root: Path, start: Mapping[str, Any], watch: Callable[[str | None], None]
    ) -> None:
        address = start["address"]
        with tempfile.TemporaryDirectory(prefix="supervisor-") as folder:
            pack = packs.write(root, [job.commit, *job.tags.values()], start["present"], Path(folder))
            with pack.open("rb") as file:
                while True:
                    watch(address)
                    piece = file.read(_PIECE)
                    with self._reporting("has stopped answering"):
                        errors = self._client.run(
                            worker.receive, start["pack"], piece, workers=[address], on_error="return",
                            callback_timeout=TRANSFER_TIMEOUT,
                        )  # fmt: skip
                        # If the worker is lost, Dask starts the job on another.
                        if errors[address] and address in self._workers():
                            raise errors[address]
                    if errors[address] or not piece:
                        return

    @contextmanager
    def _reporting(self, trouble: str) -> Iterator[None]:
        """Raise any error of Dask's, or of a worker's, as `Unavailable`."""
        try:
            yield
        except (Unavailable, KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a cancelled future's error is no `Exception`
            message = f"The cluster at {self.address} {trouble}: {_cause(error)}."
            raise Unavailable(message, ASK_DOCTOR) from None


def _cause(error: BaseException) -> str:
    """Put an error of Dask's in the user's words, without the names of its objects."""
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    if "scheduler-connection-lost" in str(error):
        return "the connection was lost"
    text = re.sub(r"in <.*?>: ", "", str(error.__cause__ or error))
    return one_line(text, 300).rstrip(".") or type(error).__name__


def _connect(address: str, env: Mapping[str, str]) -> Any:
    try:
        import dask.config
        import distributed
    except ImportError:
        hint = "Install supervisor with its `cluster` extra: pipx install --force '.[cluster]'"
        raise Unavailable("`cluster` is set, but Dask is not installed.", hint) from None
    # We report each error ourselves, once.
    for name in ("distributed", "tornado", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module="distributed")
    dask.config.refresh(env=env)
    library: Any = distributed
    security = library.Security(require_encryption=address.startswith("tls:"))
    if security.require_encryption and not (security.tls_ca_file and security.tls_client_cert):
        raise Unavailable(
            f"{address} needs a client certificate, and Dask's settings have none.",
            "Set distributed.comm.tls.ca-file, .client.cert and .client.key in ~/.config/dask/dask.yaml.",
        )
    client: Future[Any] = Future()

    def connect() -> None:
        options = {"timeout": CONNECT_TIMEOUT, "set_as_default": False, "direct_to_workers": False}
        try:
            client.set_result(library.Client(address, security=security, **options))
        except Exception as error:
            client.set_exception(error)

    # In a thread, as Dask waits without end for a scheduler that takes the connection and says nothing.
    threading.Thread(target=connect, daemon=True).start()
    return client.result(ANSWER_TIMEOUT)


class Connections:
    """Keeps the connection to the present cluster, and remembers for a while that one has failed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._cluster: Cluster | None = None
        self._failures: dict[str, tuple[float, Unavailable]] = {}  # by address, each with its time

    @contextmanager
    def using(self, address: str, env: Mapping[str, str]) -> Iterator[Cluster]:
        """Yield the cluster at an address. Raises `Unavailable`."""
        cluster = self._connected(address, env)
        try:
            yield cluster
        except Unavailable as error:
            with self._lock:
                self._failures[address] = time.monotonic(), error
            raise

    def _connected(self, address: str, env: Mapping[str, str]) -> Cluster:
        with self._lock:
            if failure := self._failures.get(address):
                if time.monotonic() - failure[0] < RETRY_AFTER:
                    raise failure[1]
                del self._failures[address]
            if failure or not self._cluster or self._cluster.address != address:
                # The old connection closes by itself, once its last job has let go of it.
                self._cluster = None
                try:
                    self._cluster = Cluster(address, env)
                except Unavailable as error:
                    self._failures[address] = time.monotonic(), error
                    raise
            return self._cluster


def read_ignored_files(
    root: Path, globs: Sequence[str], secret_variables: Collection[str]
) -> dict[str, IgnoredFile]:
    """Return the main checkout's ignored files that match these globs, without any model's key."""
    named = index.ignored_among(root, index.untracked_matching_globs(root, globs)) if globs else set()
    paths = {name: root / name for name in sorted(named) if (root / name).is_file()}
    if sum(path.stat().st_size for path in paths.values()) > MAX_IGNORED:
        raise Unavailable(
            f"`cluster_files` names over {MAX_IGNORED // 10**6} MB.",
            "Name fewer files, and have `setup` make the rest.",
        )
    return {
        name: IgnoredFile(
            _without_keys(path.read_bytes(), secret_variables), stat.S_IMODE(path.stat().st_mode)
        )
        for name, path in paths.items()
    }


def _without_keys(content: bytes, variables: Collection[str]) -> bytes:
    if b"\0" in content:
        return content  # a change would break a binary file
    names = "|".join(map(re.escape, {KEY, *variables}))
    text = re.sub(
        rf"(?m)^(\ufeff?[ \t]*(?:export )?'?(?:{names})'?[ \t]*=)[^\r\n]*", r"\1", os.fsdecode(content)
    )
    return os.fsencode(without_model_keys(text))
