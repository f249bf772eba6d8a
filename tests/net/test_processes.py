import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


def python(script):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    imports = "import os, signal, sys, time; from sudoku_tui.processes import spawn_context"
    return subprocess.Popen([sys.executable, "-c", f"{imports}\n{script}"], **pipes)


def test_a_pool_starts_while_standard_error_is_captured():
    parent = python("""
import concurrent.futures, io
class Captured(io.StringIO):
    def fileno(self): return -1
sys.stderr = Captured()
with concurrent.futures.ProcessPoolExecutor(1, spawn_context()) as pool:
    print(pool.submit(abs, -7).result())
""")
    assert parent.communicate(timeout=30) == ("7\n", "")


def test_a_child_ignores_ctrl_c_from_its_first_moment():
    parent = python("""
child = spawn_context().Process(target=time.sleep, args=(0.05,))
child.start()
while child.is_alive():
    os.kill(child.pid, signal.SIGINT)
    time.sleep(0.005)
print(child.exitcode)
""")
    assert parent.communicate(timeout=30) == ("0\n", "")


def test_a_busy_child_ends_when_its_parent_is_killed():
    parent = python("""
work = "import time; print('busy', flush=True)\\nwhile time.process_time() < 60: pass"
spawn_context().Process(target=exec, args=(work,)).start()
""")
    assert parent.stdout.readline() == "busy\n"
    parent.send_signal(signal.SIGKILL)
    assert parent.communicate(timeout=30) == ("", "")  # the pipes close with the last descendant
