"""How true the techniques and ratings are, on a folder of public puzzles.

    python -m tests.benchmarks.accuracy CORPUS [--every N]

CORPUS/logic holds `se-rated.txt` (a puzzle and its Sudoku Explainer rating to a line) and HoDoKu's
regression library, `reglib-1.3.txt`.
"""

import argparse
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from pathlib import Path
from statistics import correlation, mean

from engine import Board, Difficulty, Shape
from engine.logic import Candidate, Position, explain, rate
from engine.search import solve

SINGLE_DIGIT = ["skyscraper", "two-string-kite", "turbot-fish", "empty-rectangle"]
CHAINS = ["alternating-chain", "xy-chain", "x-chain"]

# The library's codes for what we have: its name for each, and our techniques that may find it.
LIBRARY = {
    "0000": ("Full house", ["last-value"]),
    "0002": ("Hidden single", ["hidden-single"]),
    "0003": ("Naked single", ["naked-single"]),
    "0100": ("Pointing", ["pointing"]),
    "0101": ("Claiming", ["claiming"]),
    "0110": ("Locked pair", ["naked-pair"]),
    "0111": ("Locked triple", ["naked-triple"]),
    "0200": ("Naked pair", ["naked-pair"]),
    "0201": ("Naked triple", ["naked-triple"]),
    "0202": ("Naked quad", ["naked-quad"]),
    "0210": ("Hidden pair", ["hidden-pair"]),
    "0211": ("Hidden triple", ["hidden-triple"]),
    "0212": ("Hidden quad", ["hidden-quad"]),
    "0300": ("X-Wing", ["x-wing"]),
    "0301": ("Swordfish", ["swordfish"]),
    "0302": ("Jellyfish", ["jellyfish"]),
    "0310": ("Finned X-Wing", ["finned-x-wing"]),
    "0311": ("Finned Swordfish", ["finned-swordfish"]),
    "0312": ("Finned Jellyfish", ["finned-jellyfish"]),
    "0320": ("Sashimi X-Wing", ["sashimi-x-wing"]),
    "0321": ("Sashimi Swordfish", ["sashimi-swordfish"]),
    "0322": ("Sashimi Jellyfish", ["sashimi-jellyfish"]),
    "0400": ("Skyscraper", ["skyscraper"]),
    "0401": ("Two-string kite", ["two-string-kite"]),
    "0402": ("Empty rectangle", ["empty-rectangle", "turbot-fish"]),
    "0403": ("Turbot fish", SINGLE_DIGIT),
    **{f"060{n}": (f"Unique rectangle {n + 1}", ["unique-rectangle"]) for n in range(5)},
    "0605": ("Unique rectangle 6", ["hidden-rectangle"]),
    "0606": ("Hidden rectangle", ["hidden-rectangle"]),
    "0610": ("BUG+1", ["bug-plus-1"]),
    "0701": ("X-chain", ["x-chain"]),
    "0702": ("XY-chain", ["xy-chain"]),
    "0703": ("Remote pair", ["xy-chain"]),
    "0706": ("Continuous nice loop", CHAINS),
    "0707": ("Discontinuous nice loop", CHAINS),
    "0708": ("Alternating chain", CHAINS),
    "0800": ("XY-Wing", ["xy-wing"]),
    "0801": ("XYZ-Wing", ["xyz-wing"]),
    "0803": ("W-Wing", ["w-wing"]),
    "0901": ("ALS-XZ", ["als-xz"]),
}


def classic(text):
    return Board(Shape(3, 3), map(int, text.replace("+", "").replace(".", "0")))


def rated_puzzles(path, every=1):
    lines = path.read_text().splitlines()[::every]
    return [(classic(puzzle), float(rating)) for puzzle, rating in map(str.split, lines)]


def ranks(values):
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def agreement(puzzles):
    """Unsound steps, and the shares and correlation that compare our ratings with theirs."""
    ours, unsound, logical = [], 0, 0
    for board, _ in puzzles:
        solution = solve(board).cells
        steps = list(explain(board))
        unsound += sum(
            any(solution[cell] != value for cell, value in step.place)
            or any(solution[cell] == value for cell, value in step.remove)
            for step in steps
        )
        logical += all(step.technique.key != "trial" for step in steps)
        ours.append(rate(board).rating)
    theirs = [rating for _, rating in puzzles]
    pairs = list(zip(ours, theirs, strict=True))
    return {
        "unsound steps": unsound,
        "solved with no trial": logical / len(puzzles),
        "Spearman correlation": correlation(ranks(ours), ranks(theirs)),
        "same difficulty": mean(Difficulty.of(a) == Difficulty.of(b) for a, b in pairs),
        "same rating": mean(a == b for a, b in pairs),
    }


def marks(text):
    """The library writes a candidate as three digits: value, row, column."""
    return {Candidate((int(r) - 1) * 9 + int(c) - 1, int(v)) for v, r, c in text.split()}


def struck(position, place, remove):
    """A result as eliminations alone, since the library writes some placements that way."""
    rivals = {(cell, v) for cell, value in place for v in position.candidates(cell) if v != value}
    return rivals | set(remove)


def library_case(line):
    """How the techniques that stand for a case's code do on it."""
    _, code, _, givens, removed, remove, place, *_ = line.split(":")
    position = Position(classic(givens), marks(removed), unique=True)
    steps = [step for key in LIBRARY[code[:4]][1] for step in position.steps(key)]
    wanted = struck(position, marks(place), marks(remove))
    results = [struck(position, step.place, step.remove) for step in steps]
    if code.endswith("-x"):  # a trap: the technique must not be found
        return "missed" if any(wanted <= result for result in results) else "exact"
    if place:
        return "exact" if any(set(step.place) == marks(place) for step in steps) else "missed"
    if wanted in results:
        return "exact"
    if any(wanted <= result for result in results):
        return "within a step"
    return "in several steps" if wanted <= set().union(*results) else "missed"


def library_results(path):
    """For each technique that we have, how many cases had each outcome; and the cases left out."""
    results, others = defaultdict(Counter), 0
    for line in path.read_text().splitlines():
        if line.startswith(":"):
            code = line.split(":")[1].split("-")[0]
            if code in LIBRARY:
                results[LIBRARY[code][0]][library_case(line)] += 1
            else:
                others += 1
    return results, others


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth puzzle")
    parser.add_argument("--only", choices=["ratings", "library"], help="run one part")
    options = parser.parse_args()
    folder = options.corpus / "logic"

    if options.only in (None, "ratings"):
        puzzles = rated_puzzles(folder / "se-rated.txt", options.every)
        print(f"Sudoku Explainer's ratings, {len(puzzles)} puzzles")
        for name, figure in agreement(puzzles).items():
            print(f"  {name:26}{figure:.4g}")

    if options.only in (None, "library"):
        results, others = library_results(folder / "reglib-1.3.txt")
        print(f"\nRegression library ({others} cases of other techniques left out)")
        for name, outcomes in [*results.items(), ("All", sum(results.values(), Counter()))]:
            share = 1 - outcomes["missed"] / outcomes.total()
            detail = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
            print(f"  {name:26}{share:6.1%}  {detail}")


if __name__ == "__main__":
    main()
