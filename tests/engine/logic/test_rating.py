import json
import shutil
import subprocess
import sys
from collections import Counter
from math import inf
from pathlib import Path

import pytest

import engine
from engine import Board, Difficulty, Shape
from engine.errors import NoSolution, NotUnique
from engine.generator import Recipe
from engine.logic import TECHNIQUES, explain, grade, rate
from engine.search import solve
from tests.benchmarks import accuracy
from tests.engine.logic.puzzles import FIENDISH, RATED


@pytest.mark.parametrize(("puzzle", "rating"), RATED, ids=[str(rating) for _, rating in RATED])
def test_ratings_are_on_the_scale(puzzle, rating):
    assert rate(puzzle)[:2] == (rating, Difficulty.of(rating))


def test_rate_grade_and_explain_agree():
    others = Recipe(Shape(4, 3), minimal=True).puzzles("agree", range(4))
    for puzzle in [*(board for board, _ in RATED), *others]:
        rating, steps = rate(puzzle), list(explain(puzzle))
        assert rating.rating == max(step.rating for step in steps)
        assert rating.techniques == Counter(step.technique.key for step in steps)
        assert list(rating.techniques) == [key for key in TECHNIQUES if key in rating.techniques]
        assert grade(puzzle, rating.rating) == grade(puzzle, inf) == rating
        assert grade(puzzle, rating.rating - 0.1) is None


def test_where_logic_runs_out_the_step_says_so():
    trials = [step for step in explain(FIENDISH) if step.technique.key == "trial"]
    assert "this is a trial" in trials[0].text
    assert rate(FIENDISH).rating == 10
    assert rate(FIENDISH).techniques["trial"] == len(trials)


def test_a_solved_board_needs_nothing():
    assert rate(solve(Board(Shape(3, 2)))) == (0, Difficulty.EASY, {})


@pytest.mark.parametrize("job", [rate, explain])
def test_a_puzzle_must_have_one_solution(job):
    with pytest.raises(NotUnique, match="more than one solution"):
        job(Board(Shape(2, 2)))
    with pytest.raises(NoSolution, match="row 1 has 1 twice"):
        job(Board(Shape(2, 2)).with_values({0: 1, 3: 1}))


def test_grade_does_not_rate_a_contradiction():
    with pytest.raises(NoSolution):
        grade(Board(Shape(2, 2)).with_values({0: 1, 1: 2, 6: 3}), inf)


def test_uncompiled_code_takes_the_same_steps(tmp_path):
    source = Path(engine.__file__).parent
    shutil.copytree(source, tmp_path / "engine", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    script = (
        "import json, sys; from engine import Board, Shape; from engine.logic import explain\n"
        "boards = [Board(Shape(3, 3), cells) for cells in json.load(sys.stdin)]\n"
        "print(json.dumps([[step.text for step in explain(board)] for board in boards]))"
    )
    boards = [board for board, rating in RATED if rating in (3.8, 4.7, 5.7, 6.7, 7.8, 8.8)][:-1]
    cells = json.dumps([list(board.cells) for board in boards])
    output = subprocess.check_output(
        [sys.executable, "-c", script], input=cells, text=True, cwd=tmp_path
    )
    assert json.loads(output) == [[step.text for step in explain(board)] for board in boards]


def test_public_ratings_are_matched(corpus):
    figures = accuracy.agreement(accuracy.rated_puzzles(corpus / "logic/se-rated.txt", every=40))
    assert figures["unsound steps"] == 0
    assert figures["solved with no trial"] >= 0.99
    assert figures["Spearman correlation"] >= 0.97
    assert figures["same difficulty"] >= 0.9


def test_the_regression_library_is_found(corpus):
    results, _ = accuracy.library_results(corpus / "logic/reglib-1.3.txt")
    assert len(results) == len(accuracy.LIBRARY)
    assert not [name for name, outcomes in results.items() if outcomes["missed"]]
