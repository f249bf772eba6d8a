"""A process that does one job at a time, and can be stopped in the middle of it."""

import asyncio
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sudoku_tui.processes import spawn_context

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Pipe
else:
    from multiprocessing.connection import Connection as Pipe

Job = Callable[[], str]


class Worker:
    def __init__(self) -> None:
        context = spawn_context()
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(far_end,), daemon=True)
        with far_end:
            self._process.start()
        self._waiter = ThreadPoolExecutor(1)  # not every platform's loop can wait on a pipe

    async def run(self, job: Job) -> str | Exception:
        """What `job` returns or raises. Raises ChildProcessError if the process is dead."""
        return await asyncio.wrap_future(self._waiter.submit(self._exchange, job))

    def stop(self) -> None:
        self._process.kill()
        self._waiter.submit(self._process.join)
        self._waiter.submit(self._pipe.close)
        self._waiter.shutdown(wait=False)

    def _exchange(self, job: Job) -> str | Exception:
        try:
            self._pipe.send(job)
            outcome: str | Exception = self._pipe.recv()
        except (EOFError, OSError):
            raise ChildProcessError from None
        return outcome


def _work(pipe: Pipe) -> None:
    if sys.platform != "win32":
        os.nice(10)  # the host's game comes first
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(job: Job) -> str | Exception:
    try:
        return job()
    except Exception as error:  # a traceback printed here would land on the host's screen
        return error
