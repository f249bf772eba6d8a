"""`python -m tests.benchmarks` times the installed product, which the checkout would hide."""

import os
import runpy
import sys

sys.path.append(sys.path.pop(0))
os.environ["PYTHONSAFEPATH"] = "1"  # likewise for the programs that it starts
runpy.run_module("tests.benchmarks.command", run_name="__main__")
