"""The work folder of a build: results named by what they were made from, so that only changes are redone."""

import dataclasses
import hashlib
import json
import re
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import filelock
from numba.core.event import Listener, install_listener
from tqdm import tqdm

from .. import __version__
from ..errors import ParaphraseError
from .accounts import describe
from .engines import Engine, run_here
from .shards import Parts, Shard

Task = Callable[..., Parts]

_RESULT = re.compile(r"[a-z_]+-[0-9a-f]{20}(\.tasks)?")


def _name(function: Callable[..., Any], args: tuple[Any, ...]) -> str:
    """A folder name that changes with the function, its arguments and our version."""
    recipe = json.dumps([__version__, function.__module__, args], default=_describe, sort_keys=True)
    return f"{function.__name__.strip('_')}-{hashlib.sha256(recipe.encode()).hexdigest()[:20]}"


def _describe(value: Any) -> Any:
    if isinstance(value, Shard):
        return value.path.name
    if dataclasses.is_dataclass(value):
        return {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.compare}
    raise TypeError(f"A task's arguments are shards, dataclasses and JSON values, not {type(value).__name__}")


def _run(task: Task, args: tuple[Any, ...], shard: Shard) -> None:
    if not shard.path.parent.exists():
        raise ParaphraseError(f"A worker cannot see {shard.path.parent}. The work folder must be shared.")
    if not shard.exists():
        shard.write(task(*args))


class Tasks:
    """Runs the tasks of one step, skipping those that an earlier attempt finished.

    A task is a module-level function of shards, frozen dataclasses and JSON values that returns its parts.
    How a step is cut into tasks must depend on the data alone, never on the number of workers.
    """

    def __init__(self, folder: Path, engine: Engine, progress: bool) -> None:
        self._folder, self._engine, self._progress = folder, engine, progress

    def map(self, label: str, task: Task, jobs: Iterable[tuple[Any, ...]]) -> list[Shard]:
        shards = [(Shard(self._folder / _name(task, args)), args) for args in jobs]
        calls = [partial(_run, task, args, shard) for shard, args in shards if not shard.exists()]
        done = len(shards) - len(calls)
        quiet = None if self._progress else True  # None shows the bar only on a terminal
        for _ in tqdm(
            self._engine(calls), label, len(shards), initial=done, unit="shard", leave=False, disable=quiet
        ):
            pass
        return [shard for shard, _ in shards]

    def run(self, label: str, task: Task, *args: Any) -> Shard:
        return self.map(label, task, [args])[0]


class _CompileNotice(Listener):
    """Explains the wait of a first build."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say, self._said = say, False

    def on_start(self, event: Any) -> None:
        if not self._said:
            self._said = True
            self._say("Compiling inner loops. This adds about half a minute to the first build only.")

    def on_end(self, event: Any) -> None:
        pass


class Workspace:
    """Runs steps. A step is a function of `Tasks` and arguments that returns one of its tasks' shards."""

    def __init__(self, folder: Path, engine: Engine = run_here, log: Callable[[str], None] | None = None):
        self.folder = folder.resolve()
        self._engine, self._log = engine, log
        self._compiling = _CompileNotice(self.say)
        self.used: set[str] = set()

    def step(self, label: str, step: Callable[..., Shard], *args: Any) -> Shard:
        result = Shard(self.folder / _name(step, args))
        self.used.add(result.path.name)
        scratch = result.path.with_suffix(".tasks")
        if not result.exists():
            scratch.mkdir(parents=True, exist_ok=True)
            for draft in scratch.glob("draft-*"):
                shutil.rmtree(draft, ignore_errors=True)
            with self.timed(label), install_listener("numba:compile", self._compiling):
                step(Tasks(scratch, self._engine, self._log is not None), *args).path.rename(result.path)
            for entry in result.get("accounts", []):
                self.say(f"  {describe(entry)}")
        else:
            self.say(f"{label}: up to date")
        shutil.rmtree(scratch, ignore_errors=True)
        return result

    @contextmanager
    def timed(self, label: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.say(f"{label}: {time.perf_counter() - started:.1f} s")

    def say(self, message: str) -> None:
        if self._log:
            self._log(message)

    def drop_unused(self) -> None:
        """Free the disk of results from other inputs and settings."""
        for path in self.folder.iterdir():
            if _RESULT.fullmatch(path.name) and path.name not in self.used:
                shutil.rmtree(path, ignore_errors=True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        is_new = not self.folder.exists()
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(self.folder / "lock").acquire(blocking=False)
        except filelock.Timeout:
            raise ParaphraseError(f"Another build is using {self.folder}. Wait for it to end.") from None
        with lock:
            try:
                yield
            finally:
                if is_new and not any(self.folder.glob("**/*.json")):  # refused before any shard was made
                    shutil.rmtree(self.folder, ignore_errors=True)
