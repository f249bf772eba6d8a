import random
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, pairwise

import pytest

from engine import Board, Shape
from engine.errors import Cancelled
from engine.monitor import Monitor
from engine.search import COMPILED, Event, Trace, search, solve, trace
from tests.checker import solves
from tests.engine.logic.puzzles import FIENDISH
from tests.stubborn import pigeonholes


def explored(board, patience=None):
    found = Trace(board, patience)
    found.explore()
    return found


@pytest.fixture(scope="module")
def film():
    """Every frame of one search, from a single run forward."""
    forward = Trace(FIENDISH)
    frames = [forward.seek(0)]
    while frames[-1].event < Event.SOLVED:
        frames.append(forward.seek(len(frames)))
    return frames


def test_it_is_the_solvers_own_search(film):
    kernel = search.start(FIENDISH)
    for frame in film[1:]:
        assert (kernel.run(1), kernel.cells) == (frame.event, frame.board.cells)
    assert film[-1].board == solve(FIENDISH)
    assert solves(film[-1].board, FIENDISH)


def test_each_frame_describes_its_step(film):
    seen = Counter()
    for before, frame in pairwise(film):
        seen[frame.event] += frame.event < Event.SOLVED
        assert Counter(frame.counts) == seen
        pairs = list(enumerate(zip(before.board.cells, frame.board.cells, strict=True)))
        assert frame.undone == {cell: old for cell, (old, new) in pairs if old and not new}
        placed = tuple(cell for cell, (old, new) in pairs if new and not old)
        assert placed == (frame.cells if frame.event in (Event.FORCED, Event.GUESS) else ())
        change = {Event.GUESS: 1, Event.BACKTRACK: -1}.get(frame.event, 0)
        assert len(frame.guessed) == len(before.guessed) + change
        assert all(frame.depths[cell] == len(frame.guessed) for cell in placed)
    assert seen[Event.BACKTRACK] > 10


def test_replay_in_any_order_equals_the_forward_run(film, monkeypatch):
    monkeypatch.setattr(trace, "RECENT", 16)
    replay = explored(FIENDISH)
    assert (replay.reached, replay.decided) == (len(film) - 1, True)
    steps = [*random.Random(1).choices(range(len(film)), k=60), *range(300, 260, -1)]
    assert [replay.seek(step) for step in steps] == [film[step] for step in steps]
    assert replay.seek(-5) == film[0]
    assert replay.seek(10**9) == film[-1]
    assert all(depth == len(film[step].guessed) for step, depth in replay.depths)


def test_replay_stays_true_while_checkpoints_are_thinned_by_another_thread(monkeypatch):
    monkeypatch.setattr(trace, "CHECKPOINTS", 3)
    board, steps = pigeonholes(24), range(0, 9000, 701)
    forward, shared = Trace(board), Trace(board, patience=9000)
    expected = [forward.seek(step) for step in steps]
    with ThreadPoolExecutor(1) as thread:
        exploring = thread.submit(shared.explore)
        assert [shared.seek(step) for step in reversed(steps)] == expected[::-1]
        exploring.result()
    assert [shared.seek(step) for step in reversed(steps)] == expected[::-1]


def test_exploring_goes_on_after_a_stop_and_with_more_patience(film):
    halting, looks = Trace(FIENDISH, patience=100), count()
    with pytest.raises(Cancelled):
        halting.explore(monitor=Monitor(stop=lambda: next(looks) == 40))
    assert (halting.reached, halting.explored) == (40, False)
    halting.explore()
    assert (halting.reached, halting.explored, halting.decided) == (100, True, False)
    assert halting.seek(500) == film[100]
    halting.patience += 10**6
    halting.explore()
    assert halting.seek(halting.reached) == film[-1]


def test_clashing_givens_stay_in_the_picture():
    board = Board(Shape(2, 2)).with_values({0: 4, 3: 4})
    clashing = explored(board)
    frames = [clashing.seek(step) for step in range(clashing.reached + 1)]
    assert [frame.event for frame in frames] == [Event.START, Event.CONTRADICTION, Event.EXHAUSTED]
    assert all(frame.board == board for frame in frames)


@pytest.mark.skipif(not COMPILED, reason="ten million steps take too long in plain Python")
def test_memory_is_bounded_on_ten_million_steps():
    tracemalloc.start()
    try:
        long = explored(pigeonholes(22), patience=10_000_000)
        assert long.seek(7_654_321).step == 7_654_321
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert long.reached == 10_000_000
    assert len(long.depths) <= trace.DEPTH_SAMPLES
    assert peak < 10_000_000  # less than a byte a step
