"""Child processes that behave the same on every platform, and never outlive their parent."""

import os
import signal
import sys
from contextlib import redirect_stderr
from multiprocessing import parent_process, resource_tracker
from multiprocessing.context import SpawnContext, SpawnProcess
from threading import Thread


def spawn_context() -> SpawnContext:
    """The context for every child, as in `ProcessPoolExecutor(jobs, spawn_context())`.

    Its children start even while Textual captures standard error, leave Ctrl+C to the parent,
    and end when the parent does, however that happens.
    """
    if sys.platform != "win32":
        # The tracker inherits `sys.stderr`, and Textual's stand-in has no file descriptor.
        with redirect_stderr(sys.__stderr__):
            resource_tracker.ensure_running()
    return _Context()


class _Child(SpawnProcess):
    def start(self) -> None:
        if sys.platform == "win32":
            super().start()
            return
        # The child inherits the mask, which covers it until `run`, while Python starts up.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            super().start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def run(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        Thread(target=_end_with_parent, daemon=True).start()
        super().run()


class _Context(SpawnContext):
    Process = _Child


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
