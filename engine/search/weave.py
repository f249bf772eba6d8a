"""Full random grids of any size, with no backtracking.

A grid is woven in two passes, each a colouring of the edges of a regular bipartite graph, which
always exists (König's theorem). A cell is an edge in both:

1. It joins its column to its box, and its colour is its value. Columns and boxes are now right.
2. It joins its part of a column within a band to its value in that band, and its colour is the
   row of the band that it moves to. Rows are now right, and nothing has left its column or box.

Any grid can come out, since each pass may happen to pick exactly that grid's colours. Givens are
edges whose colours are fixed. With few of them a weave usually still works, but it proves nothing
when it doesn't.
"""

from array import array

import cython

from engine.shape import Shape

if cython.compiled:
    from cython.cimports.engine.dice import Dice
    from cython.cimports.engine.native import Bytes, ConstBytes, Ints
else:
    from engine.dice import Dice
    from engine.native import Bytes, ConstBytes, Ints

MOVES_PER_CELL = cython.declare(cython.int, 200)


def weave(shape: Shape, givens: ConstBytes, dice: Dice) -> bytes | None:
    """A random solution's cells, or None if the givens got in the way."""
    width: cython.int = shape.width
    height: cython.int = shape.height
    side: cython.int = width * height
    cell: cython.int
    graph: Graph = Graph(givens, side, dice)

    for cell in range(side * side):
        row: cython.int = cell // side
        box: cython.int = row - row % height + cell % side // width
        graph.add(cell, cell % side, side + box, givens[cell] - 1)
    if not graph.colour_all():
        return None
    values: Ints = graph.colours

    graph = Graph(givens, height, dice)
    for cell in range(side * side):
        row = cell // side
        band: cython.int = row // height * 2 * side
        graph.add(cell, band + cell % side, band + side + values[cell], row % height)
    if not graph.colour_all():
        return None

    grid = bytearray(side * side)
    cells: Bytes = grid
    for cell in range(side * side):
        row = cell // side
        cells[(row - row % height + graph.colours[cell]) * side + cell % side] = values[cell] + 1
    return bytes(grid)


@cython.final
@cython.cclass
class Graph:
    """Edges to be coloured so that each vertex meets each colour once."""

    fixed: ConstBytes
    palette: cython.int
    dice: Dice
    ends: Ints  # two for each edge: where its vertices start in `holders`
    colours: Ints  # of each edge; for a waiting one, the colour that it has just lost
    holders: Ints  # for each vertex and colour, the edge that has it there, or -1
    waiting: Ints
    waiting_count: cython.int
    choices: Ints

    def __init__(self, fixed: ConstBytes, palette: cython.int, dice: Dice) -> None:
        edges = len(fixed)
        self.fixed = fixed
        self.palette = palette
        self.dice = dice
        unset = array("i", [-1])
        self.ends = unset * (2 * edges)
        self.colours = unset * edges
        self.holders = unset * (2 * edges)
        self.waiting = unset * edges
        self.waiting_count = 0
        self.choices = unset * palette

    @cython.cfunc
    def add(
        self, edge: cython.int, left: cython.int, right: cython.int, colour: cython.int
    ) -> cython.void:
        """Add an edge. It takes `colour` only if it is fixed."""
        self.ends[2 * edge] = left * self.palette
        self.ends[2 * edge + 1] = right * self.palette
        if self.fixed[edge]:
            self.hold(edge, colour, edge)
        else:
            self.waiting[self.waiting_count] = edge
            self.waiting_count += 1

    @cython.cfunc
    def colour_all(self) -> cython.bint:
        """Give each waiting edge a colour, taking it from a neighbour where none is free."""
        moves: cython.int = MOVES_PER_CELL * self.waiting_count
        end: cython.int
        while self.waiting_count:
            moves -= 1
            self.waiting_count -= 1
            edge: cython.int = self.waiting[self.waiting_count]
            colour: cython.int = self.cheapest_colour(edge)
            if colour < 0 or moves < 0:
                return False
            for end in range(2 * edge, 2 * edge + 2):
                rival: cython.int = self.holders[self.ends[end] + colour]
                if rival >= 0:
                    self.hold(rival, colour, -1)
                    self.waiting[self.waiting_count] = rival
                    self.waiting_count += 1
            self.hold(edge, colour, edge)
        return True

    @cython.cfunc
    def cheapest_colour(self, edge: cython.int) -> cython.int:
        """A random one of the colours that displace fewest edges, or -1 if all are fixed."""
        colour: cython.int
        lowest: cython.int = 3
        count: cython.int = 0
        for colour in range(self.palette):
            left: cython.int = self.holders[self.ends[2 * edge] + colour]
            right: cython.int = self.holders[self.ends[2 * edge + 1] + colour]
            cost: cython.int = (left >= 0) + (right >= 0)
            if colour == self.colours[edge]:
                cost = 2  # taking it straight back would undo the last move
            if cost > lowest or (left >= 0 and self.fixed[left]):
                continue
            if right >= 0 and self.fixed[right]:
                continue
            if cost < lowest:
                lowest, count = cost, 0
            self.choices[count] = colour
            count += 1
        if count == 0:
            return -1
        return self.choices[self.dice.below(count) if count > 1 else 0]

    @cython.cfunc
    def hold(self, edge: cython.int, colour: cython.int, holder: cython.int) -> cython.void:
        self.colours[edge] = colour
        self.holders[self.ends[2 * edge] + colour] = holder
        self.holders[self.ends[2 * edge + 1] + colour] = holder
