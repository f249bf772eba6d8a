# cython: infer_types=True
"""Forcing chains: an assumption that leaves some rule with no member is wrong.

With plain links, that is a cell or house forcing chain read backwards: every member of the rule
leads to the same conclusion. Nishio and dynamic chains also use what they have ruled out.
"""

import cython

if cython.compiled:
    from cython.cimports.engine.logic.grid import Grid
    from cython.cimports.engine.logic.hunt import Hunt, length_extra
    from cython.cimports.engine.logic.implications import Implications
    from cython.cimports.engine.logic.terms import NONE, ROW, Numbers
else:
    from engine.logic.grid import Grid
    from engine.logic.hunt import Hunt, length_extra
    from engine.logic.implications import Implications
    from engine.logic.terms import NONE, ROW, Numbers


def nishio(hunt: Hunt, size: cython.int) -> None:
    forcing = Forcing(hunt, True)
    forcing.links.weak_from = forcing.links.strong_from = ROW
    forcing.search()


def forcing_chain(hunt: Hunt, size: cython.int) -> None:
    Forcing(hunt, False).search()


def dynamic_chain(hunt: Hunt, size: cython.int) -> None:
    Forcing(hunt, True).search()


@cython.final
@cython.cclass
class Forcing:
    hunt: Hunt
    grid: Grid
    links: Implications
    reach: cython.int
    needed: Numbers  # by fact: the last round of `_need` that came to it
    round: cython.int

    def __init__(self, hunt: Hunt, dynamic: cython.bint) -> None:
        self.hunt, self.grid = hunt, hunt.grid
        self.links = Implications(self.grid)
        self.links.dynamic, self.links.counted_to = dynamic, self.grid.kinds
        self.needed = self.links.zeros(2 * self.grid.total)
        self.round = 0

    @cython.cfunc
    def search(self) -> cython.void:
        grid, links = self.grid, self.links
        self.reach = self.hunt.reach()
        for cell in range(grid.size):
            for index in range(grid.start[cell], grid.end[cell]):
                for truth in range(2):
                    assumption = 2 * grid.members[index] + 1 - truth
                    links.spread(assumption, self.reach - 2)  # other branches take two or more
                    if not self.hunt.goes_on(links.reached):
                        return
                    for found in range(links.emptied):
                        if links.dynamic:
                            self._contradiction(assumption, links.empty[found])
                        else:
                            self._branches(assumption, links.empty[found])

    @cython.cfunc
    def _branches(self, assumption: cython.int, rule: cython.int) -> cython.void:
        grid, links = self.grid, self.links
        nodes = 0
        for index in range(grid.start[rule], grid.end[rule]):
            nodes += links.depth[2 * grid.members[index]]
        if grid.count[rule] > 2 and nodes <= self.reach:
            key = "cell-forcing-chain" if rule < grid.size else "house-forcing-chain"
            paths = [links.path(2 * member) for member in grid.members_of(rule)]
            self._offer(key, assumption, nodes, (rule, [[f >> 1 for f in path] for path in paths]))

    @cython.cfunc
    def _contradiction(self, assumption: cython.int, rule: cython.int) -> cython.void:
        """The scale counts the facts that make the last member true, and those that do not."""
        grid, links = self.grid, self.links
        last = 2 * grid.members[grid.start[rule]]
        for index in range(grid.start[rule], grid.end[rule]):
            if links.depth[2 * grid.members[index]] > links.depth[last]:
                last = 2 * grid.members[index]
        self.round += 1
        nodes = 1 + self._need_all(rule, last >> 1)
        self.round += 1
        nodes += self._need(last)
        if nodes <= self.reach:
            self._need_all(rule, NONE)
            facts = [links.facts[index] for index in range(links.reached)]
            trail = [
                (fact, links.parent[fact], links.reason[fact])
                for fact in facts
                if self.needed[fact] == self.round
            ]
            self._offer(self.hunt.key, assumption, nodes, (rule, trail))

    @cython.cfunc
    def _need(self, fact: cython.int) -> cython.int:
        """Mark a fact and all that it rests on, and count those not yet marked in this round."""
        if self.needed[fact] == self.round:
            return 0
        self.needed[fact] = self.round
        if self.links.parent[fact] == NONE:
            return 1
        if fact & 1:
            return 1 + self._need_all(self.links.reason[fact], fact >> 1)
        return 1 + self._need(self.links.parent[fact])

    @cython.cfunc
    def _need_all(self, rule: cython.int, but: cython.int) -> cython.int:
        count = 0
        for index in range(self.grid.start[rule], self.grid.end[rule]):
            if self.grid.members[index] != but:
                count += self._need(2 * self.grid.members[index])
        return count

    @cython.cfunc
    def _offer(
        self, key: str, assumption: cython.int, nodes: cython.int, proof: tuple[object, ...]
    ) -> cython.void:
        place, remove = (NONE, [assumption >> 1]) if assumption & 1 else (assumption >> 1, [])
        self.hunt.offer(key, length_extra(nodes), nodes, place, remove, proof)
        self.reach = self.hunt.reach()
