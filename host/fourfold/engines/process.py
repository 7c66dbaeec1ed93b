"""Keeps one engine's worker process alive, and hands it the most urgent question first."""

import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Condition, Thread
from typing import Any

from fourfold.engines.available import TASKS, TITLES, Question
from fourfold.engines.spawning import apart
from fourfold.errors import FourfoldError

_TRIES = 3  # deaths in a row, with no answer between them, after which the engine is given up
_LOST = (OSError, EOFError, ValueError, pickle.UnpicklingError)


@dataclass(eq=False)
class Job:
    question: Question
    seconds: float
    future: Future[Any] = field(default_factory=Future)
    asked_at: float = field(default_factory=time.monotonic)

    @property
    def is_move(self) -> bool:
        return self.question.task == "choose"

    @property
    def rank(self) -> int:
        return TASKS.index(self.question.task)

    def seconds_left(self) -> float:
        """A move's time runs from when it was asked for; other work's from when it starts."""
        return self.seconds - (time.monotonic() - self.asked_at if self.is_move else 0)

    def settle(self, answer: Any, error: str | None = None) -> None:
        with suppress(InvalidStateError):  # it was cancelled meanwhile
            if error is None:
                self.future.set_result(answer)
            else:
                self.future.set_exception(FourfoldError(error))


class EngineProcess:
    """A move cannot wait for a worker to start, so while there is none it goes to `stand_in`."""

    def __init__(self, game_name: str, stand_in: Callable[[Job], None]) -> None:
        self.ready = False
        self.failure: str | None = None
        self._game_name = game_name
        self._stand_in = stand_in
        self._changed = Condition()
        self._waiting: list[Job] = []
        self._running: Job | None = None
        self._interrupted = self._closed = False
        self._deaths = 0
        self._worker: subprocess.Popen[bytes] | None = None
        self._thread = Thread(target=self._run, name=f"{game_name} engine", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return bool(self._running or self._waiting)

    def submit(self, job: Job) -> None:
        job.future.add_done_callback(lambda _: self._drop(job))
        with self._changed:
            self._waiting.append(job)
            if self._running and job.rank < self._running.rank:
                self._interrupt()
            self._changed.notify()
        self._turn_away()

    def close(self) -> None:
        with self._changed:
            self._closed, self.ready = True, False
            if self._worker:
                self._worker.kill()
            self._changed.notify()
        self._thread.join()

    def _drop(self, job: Job) -> None:
        with self._changed:
            if job is self._running:
                self._interrupt()
            elif job in self._waiting:
                self._waiting.remove(job)

    def _turn_away(self) -> None:
        """Deal with the waiting jobs that no worker will take in time."""
        with self._changed:
            hopeless = self._closed or self.failure
            jobs = [job for job in self._waiting if hopeless or (job.is_move and not self.ready)]
            self._waiting = [job for job in self._waiting if job not in jobs]
        for job in jobs:
            if self._closed:
                job.future.cancel()
            elif job.is_move:
                self._stand_in(job)
            else:
                job.settle(None, self.failure)

    def _interrupt(self) -> None:
        if not self._interrupted:
            self._interrupted = True
            with suppress(*_LOST):  # the other thread sees the same, and starts another worker
                self._send(None)

    def _send(self, order: object) -> None:
        assert self._worker and self._worker.stdin
        self._worker.stdin.write(pickle.dumps(order))
        self._worker.stdin.flush()

    def _run(self) -> None:
        while not self._closed and not self.failure:
            with suppress(*_LOST):
                self._serve()
            with self._changed:
                self.ready = False
                if self._running:
                    self._waiting.insert(0, self._running)
                worker, self._worker, self._running = self._worker, None, None
                self._deaths += 1
                if self._deaths >= _TRIES:
                    self.failure = f"the {TITLES[self._game_name]} engine keeps stopping"
            self._turn_away()
            if worker:
                worker.kill()
                with suppress(*_LOST), worker:  # closes its pipes, and waits for it
                    pass
        self._turn_away()

    def _serve(self) -> None:
        """Start a worker and keep it busy, until it dies or this is closed."""
        with self._changed:
            if self._closed:
                return
            # -P keeps the current folder off its path.
            self._worker = subprocess.Popen(
                [sys.executable, "-P", "-m", "fourfold.engines.worker", self._game_name],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                **apart(),
            )
            answers = self._worker.stdout
        assert answers
        pickle.load(answers)
        while job := self._next_job():
            answer, error = pickle.load(answers)
            with self._changed:
                self._running, self._deaths = None, 0
                if self._interrupted:
                    self._waiting.insert(0, job)
                    continue
            job.settle(answer, error)

    def _next_job(self) -> Job | None:
        """Wait for a job, and send it to the worker. None once this is closed."""
        with self._changed:
            while not self._closed:
                self.ready = True
                self._waiting = [job for job in self._waiting if not job.future.done()]
                if self._waiting:
                    job = min(self._waiting, key=lambda job: job.rank)
                    self._waiting.remove(job)
                    self._running, self._interrupted = job, False
                    self._send((job.question, job.seconds_left()))
                    return job
                assert self._worker
                if self._worker.poll() is not None:
                    raise EOFError
                self._changed.wait(1)
            return None
