# cython: infer_types=True
"""Deductions on 128 classic boards at once. Each board is a *lane*: one bit of every word.

A *plane* has two words for each cell, 162 in all, so the next cell is 2 on and the next row 18.
Each loop over those two words compiles to single vector instructions, which is why the numbers
here are literal and the boxes are written out. A *triad* is a box's three cells in one line.
"""

import cython

if not cython.compiled:
    from engine.native import Index, Lanes


class Sweep:
    def __init__(self) -> None:
        # Before a sweep, these say what has changed:
        self.can = [0] * 1620  # plane v: the cell can hold v; plane 0: it can hold anything again
        self.claimed = [0] * 162  # the cell keeps only its highest value
        self.settled = [0] * 162  # it keeps its one value even through a contradiction
        self.chosen = [0] * 162  # it has just been guessed
        # After it, these say what was found:
        self.single = [0] * 162  # the cell is down to one value
        self.pair = [0] * 162  # or to two
        self.dead = [0] * 2  # the board has a contradiction
        self.moved = [0] * 2  # it has a new single
        self.unsolved = [0] * 2  # it had a cell that was not settled
        # During it:
        self.later = [0] * 1620  # plane v: the cell can hold a value above v
        self.earlier = [0] * 162  # it can hold one below the value at hand
        self.triads = [0] * 108  # for each box, whether its rows and its columns can hold that one

    def sweep(self) -> cython.void:
        """Apply singles, pointing and claiming, once for each value."""
        plane: Index
        band: Index
        stack: Index
        self._prepare()
        self.rule_out()
        for plane in range(162, 1620, 162):
            for band in range(3):
                for stack in range(3):
                    self._gather(plane, 54 * band + 6 * stack, 36 * band + 12 * stack)
            for band in range(3):
                self._match(36 * band, 12)
            for stack in range(3):
                self._match(12 * stack + 6, 36)
            for band in range(3):
                for stack in range(3):
                    self._scatter(plane, 54 * band + 6 * stack, 36 * band + 12 * stack)
        self._tally()

    def rule_out(self) -> cython.void:
        """A subclass may rule out more here, where blank cells have their candidates back."""

    def _prepare(self) -> cython.void:
        at: Index
        plane: Index
        for at in range(162):
            blank = self.can[at]
            claimed = self.claimed[at]
            later: Lanes = 0
            for plane in range(1458, 0, -162):
                self.later[plane + at] = later
                self.can[plane + at] = can = self.can[plane + at] & ~(claimed & later) | blank
                later |= can
            self.claimed[at] = self.earlier[at] = 0
        for at in range(2):
            self.dead[at] = self.moved[at] = self.unsolved[at] = 0

    def _gather(self, plane: Index, corner: Index, box: Index) -> cython.void:
        """Find the triads that can hold the value. One that surely does rules out its rivals."""
        word: Index
        for word in range(2):
            at, to = corner + word, box + word
            a, a1 = self._open(plane, at), self._alone(plane, at)
            b, b1 = self._open(plane, at + 2), self._alone(plane, at + 2)
            c, c1 = self._open(plane, at + 4), self._alone(plane, at + 4)
            d, d1 = self._open(plane, at + 18), self._alone(plane, at + 18)
            e, e1 = self._open(plane, at + 20), self._alone(plane, at + 20)
            f, f1 = self._open(plane, at + 22), self._alone(plane, at + 22)
            g, g1 = self._open(plane, at + 36), self._alone(plane, at + 36)
            h, h1 = self._open(plane, at + 38), self._alone(plane, at + 38)
            i, i1 = self._open(plane, at + 40), self._alone(plane, at + 40)
            top, middle, bottom = a1 | b1 | c1, d1 | e1 | f1, g1 | h1 | i1
            left, centre, right = a1 | d1 | g1, b1 | e1 | h1, c1 | f1 | i1
            self.triads[to] = (a | b | c) & ~(middle | bottom)
            self.triads[to + 2] = (d | e | f) & ~(top | bottom)
            self.triads[to + 4] = (g | h | i) & ~(top | middle)
            self.triads[to + 6] = (a | d | g) & ~(centre | right)
            self.triads[to + 8] = (b | e | h) & ~(left | right)
            self.triads[to + 10] = (c | f | i) & ~(left | centre)

    def _open(self, plane: Index, at: Index) -> Lanes:
        return self.can[plane + at] & ~self.claimed[at]

    def _alone(self, plane: Index, at: Index) -> Lanes:
        return self._open(plane, at) & ~(self.earlier[at] | self.later[plane + at])

    def _match(self, first: Index, gap: Index) -> cython.void:
        """Three boxes in line must take a line each. Keep the triads of the ways that they can."""
        word: Index
        for word in range(2):
            one, two, three = first + word, first + gap + word, first + 2 * gap + word
            a, b, c = self.triads[one], self.triads[one + 2], self.triads[one + 4]
            d, e, f = self.triads[two], self.triads[two + 2], self.triads[two + 4]
            g, h, i = self.triads[three], self.triads[three + 2], self.triads[three + 4]
            aei, afh, bdi = a & e & i, a & f & h, b & d & i
            bfg, cdh, ceg = b & f & g, c & d & h, c & e & g
            self.triads[one], self.triads[two] = aei | afh, bdi | cdh
            self.triads[one + 2], self.triads[two + 2] = bdi | bfg, aei | ceg
            self.triads[one + 4], self.triads[two + 4] = cdh | ceg, afh | bfg
            self.triads[three] = bfg | ceg
            self.triads[three + 2] = afh | cdh
            self.triads[three + 4] = aei | bdi
            self.dead[word] |= ~((aei | afh) | (bdi | bfg) | (cdh | ceg))

    def _scatter(self, plane: Index, corner: Index, box: Index) -> cython.void:
        """Keep the value where both of a cell's triads allow it. A box's last place is claimed."""
        word: Index
        for word in range(2):
            at, to = corner + word, box + word
            top, middle, bottom = self.triads[to], self.triads[to + 2], self.triads[to + 4]
            left, centre, right = self.triads[to + 6], self.triads[to + 8], self.triads[to + 10]
            a = self._narrow(plane, at, top & left)
            b = self._narrow(plane, at + 2, top & centre)
            c = self._narrow(plane, at + 4, top & right)
            d = self._narrow(plane, at + 18, middle & left)
            e = self._narrow(plane, at + 20, middle & centre)
            f = self._narrow(plane, at + 22, middle & right)
            g = self._narrow(plane, at + 36, bottom & left)
            h = self._narrow(plane, at + 38, bottom & centre)
            i = self._narrow(plane, at + 40, bottom & right)
            top, middle, bottom = a | b | c, d | e | f, g | h | i
            left, centre, right = a | d | g, b | e | h, c | f | i
            several = self._majority(top, middle, bottom) | self._majority(left, centre, right)
            self.claimed[at] |= a & ~several
            self.claimed[at + 2] |= b & ~several
            self.claimed[at + 4] |= c & ~several
            self.claimed[at + 18] |= d & ~several
            self.claimed[at + 20] |= e & ~several
            self.claimed[at + 22] |= f & ~several
            self.claimed[at + 36] |= g & ~several
            self.claimed[at + 38] |= h & ~several
            self.claimed[at + 40] |= i & ~several
            self.dead[word] |= ~(top | middle | bottom)

    def _narrow(self, plane: Index, at: Index, allowed: Lanes) -> Lanes:
        can = self.can[plane + at] & (allowed & ~self.claimed[at] | self.settled[at])
        self.can[plane + at] = can
        self.earlier[at] |= can
        return can

    def _tally(self) -> cython.void:
        cell: Index
        word: Index
        plane: Index
        for cell in range(162):
            once: Lanes = 0
            twice: Lanes = 0
            thrice: Lanes = 0
            for plane in range(162, 1620, 162):
                can = self.can[plane + cell]
                thrice |= twice & can
                twice |= once & can
                once |= can
            twice &= ~self.claimed[cell]
            self.single[cell] = ~twice
            self.pair[cell] = twice & ~thrice
        for cell in range(0, 162, 2):
            for word in range(2):
                at = cell + word
                self.dead[word] |= ~self.earlier[at]
                self.unsolved[word] |= ~self.settled[at]
                self.moved[word] |= self.single[at] & ~(self.settled[at] | self.chosen[at])
                self.chosen[at] = 0

    def _majority(self, a: Lanes, b: Lanes, c: Lanes) -> Lanes:
        return (a ^ b) & (a ^ c) ^ a
