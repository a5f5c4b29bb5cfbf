"""All that travels between the keeper and a worker, apart from the commits."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Step:
    """A shell command, and the folder of the checkout in which it starts."""

    command: str
    folder: str | None


class IgnoredFile(NamedTuple):
    """An ignored file that `cluster_files` names."""

    content: bytes
    mode: int


@dataclass(frozen=True)
class Job:
    """One check of one commit."""

    repository: str  # the store's identity, by which a worker finds its checkout
    task: str
    commit: str
    tags: dict[str, str]  # the object of each tag in the commit's history, by the tag's ref
    shallow: str  # git's list of the commits whose parents a shallow clone lacks
    setups: list[Step]
    check: Step
    timeout: float  # for each step
    files: dict[str, IgnoredFile]
    is_cold: bool  # nothing of an earlier job may be there, not even a cache
    version: str  # of the keeper


@dataclass(frozen=True)
class JobResult:
    """How a job's last step ended."""

    exit: int | None  # None if it timed out, or was killed
    output: bytes
    timed_out: bool = False
    is_setup: bool = False  # a setup has failed, so the check did not run

    @property
    def is_verdict(self) -> bool:
        return self.timed_out or self.exit is not None
