"""Where things are in a repository's private folder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Layout:
    """The paths inside `<git common dir>/supervisor`."""

    folder: Path

    @classmethod
    def of(cls, git_common_dir: Path) -> Self:
        return cls(git_common_dir / "supervisor")

    @property
    def database(self) -> Path:
        return self.folder / "store.db"

    @property
    def spool(self) -> Path:
        return self.folder / "spool"

    @property
    def secrets(self) -> Path:
        return self.folder / "secrets"

    @property
    def keeper_lock(self) -> Path:
        return self.folder / "keeper.lock"

    @property
    def keeper_log(self) -> Path:
        return self.folder / "keeper.log"

    @property
    def bell(self) -> Path:
        """The named pipe that the keeper listens on. Writing to it wakes the keeper."""
        return self.folder / "bell"

    @property
    def scan_request(self) -> Path:
        """The file that a command creates to ask the keeper for a scan of overlaps."""
        return self.folder / "scan-wanted"

    @property
    def look_request(self) -> Path:
        """The file by which a command asks the keeper to look at the pull requests soon."""
        return self.folder / "look-at-pull-requests"

    def run(self, run_id: int) -> Path:
        return self.folder / f"runs/{run_id}"

    def environment(self, name: str) -> Path:
        return self.secrets / f"{name}.env"

    def key(self, environment: str) -> Path:
        return self.secrets / f"{environment}.key"

    def exact_output(self, environment: str, run_id: int) -> Path:
        # The stem is the environment's name, so that the file is deleted with that.
        return self.secrets / f"{environment}.output-{run_id}"

    def feedback_objects(self, task_id: int) -> Path:
        """The folder of git objects that has a task's files as they were at the user's last feedback."""
        return self.folder / "feedback" / str(task_id)

    def seeds(self, task_id: int) -> Path:
        """The folder with copies of the memory files as a task's worktree first had them."""
        return self.folder / "seeds" / str(task_id)
