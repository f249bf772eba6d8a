"""The parts of the screen on which the solver is watched."""
