"""The rules of Sudoku, written without the engine's tables or solvers."""


def houses(width, height):
    side = width * height
    groups = {}
    for cell in range(side * side):
        row, column = divmod(cell, side)
        for key in (("r", row), ("c", column), ("b", row // height, column // width)):
            groups.setdefault(key, []).append(cell)
    return list(groups.values())


def solves(solution, puzzle):
    """Whether `solution` is a full, valid grid that keeps every given of `puzzle`."""
    width, height = puzzle.shape.width, puzzle.shape.height
    values = list(range(1, width * height + 1))
    pairs = zip(puzzle.cells, solution.cells, strict=True)
    return all(given in (0, value) for given, value in pairs) and all(
        sorted(solution.cells[cell] for cell in house) == values for house in houses(width, height)
    )


def count_solutions(puzzle, limit=2):
    """The number of solutions, up to `limit`, by plain backtracking."""
    width, height = puzzle.shape.width, puzzle.shape.height
    cells = list(puzzle.cells)
    peers = [set() for _ in cells]
    for house in houses(width, height):
        for cell in house:
            peers[cell].update(other for other in house if other != cell)
    if any(value and cells[peer] == value for c, value in enumerate(cells) for peer in peers[c]):
        return 0
    values = set(range(1, width * height + 1))

    def search(wanted):
        options = {c: values - {cells[p] for p in peers[c]} for c, v in enumerate(cells) if not v}
        if not options:
            return 1
        cell = min(options, key=lambda c: len(options[c]))
        found = 0
        for value in options[cell]:
            cells[cell] = value
            found += search(wanted - found)
            if found >= wanted:
                break
        cells[cell] = 0
        return found

    return search(limit)
