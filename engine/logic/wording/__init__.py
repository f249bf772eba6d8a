"""Findings put into words, with one module for each group of families."""

from collections.abc import Callable

from engine.logic.families import chains, deadly, fins, forcing, links, locked, singles, wings
from engine.logic.families.trial import trial
from engine.logic.grid import Grid
from engine.logic.hunt import Finding
from engine.logic.step import Step
from engine.logic.wording import chained, patterns, uniqueness
from engine.logic.wording.scene import Scene

_BY_FINDER: dict[object, Callable[..., Step]] = {
    singles.last_value: patterns.last_value,
    singles.hidden_single: patterns.hidden_single,
    singles.naked_single: patterns.naked_single,
    locked.pointing: patterns.locked,
    locked.claiming: patterns.locked,
    locked.naked_subset: patterns.locked,
    locked.hidden_subset: patterns.locked,
    locked.fish: patterns.locked,
    fins.finned_fish: patterns.finned_fish,
    wings.wing: patterns.almost_locked,
    wings.als_xz: patterns.almost_locked,
    deadly.unique_loop: uniqueness.deadly,
    deadly.bug: uniqueness.deadly,
    links.strong_links: chained.strong_links,
    chains.x_chain: chained.chain,
    chains.xy_chain: chained.chain,
    chains.mixed_chain: chained.chain,
    chains.w_wing: chained.chain,
    forcing.forcing_chain: chained.branches,
    forcing.nishio: chained.contradiction,
    forcing.dynamic_chain: chained.contradiction,
    trial: patterns.trial,
}


def describe(grid: Grid, finding: Finding, *, unique: bool) -> Step:
    return _BY_FINDER[finding.rung.find](Scene(grid, finding, unique), *finding.proof)
