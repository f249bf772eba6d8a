"""Which finder finds which techniques, from the simplest up."""

from engine.logic.families import chains, deadly, fins, forcing, links, locked, singles, wings
from engine.logic.families.trial import trial
from engine.logic.hunt import Rung

LADDER = (
    Rung(singles.last_value, 1, "last-value"),
    Rung(singles.hidden_single, 1, "hidden-single"),
    Rung(locked.pointing, 1, "direct-pointing"),
    Rung(locked.claiming, 1, "direct-claiming"),
    Rung(locked.hidden_subset, 2, "direct-hidden-pair"),
    Rung(singles.naked_single, 1, "naked-single"),
    Rung(locked.hidden_subset, 3, "direct-hidden-triple"),
    Rung(locked.pointing, 1, "pointing"),
    Rung(locked.claiming, 1, "claiming"),
    Rung(locked.naked_subset, 2, "naked-pair"),
    Rung(locked.fish, 2, "x-wing"),
    Rung(locked.hidden_subset, 2, "hidden-pair"),
    Rung(locked.naked_subset, 3, "naked-triple"),
    Rung(locked.fish, 3, "swordfish"),
    Rung(locked.hidden_subset, 3, "hidden-triple"),
    Rung(links.strong_links, 2, "skyscraper", "two-string-kite", "turbot-fish", "empty-rectangle"),
    Rung(wings.wing, 3, "xy-wing", "xyz-wing"),
    Rung(fins.finned_fish, 2, "finned-x-wing", "sashimi-x-wing"),
    Rung(deadly.unique_loop, 4, "unique-rectangle"),
    Rung(deadly.unique_loop, 12, "unique-loop"),
    Rung(locked.naked_subset, 4, "naked-quad"),
    Rung(locked.fish, 4, "jellyfish"),
    Rung(locked.hidden_subset, 4, "hidden-quad"),
    Rung(links.strong_links, 3, "x-chain"),
    Rung(wings.wing, 4, "wxyz-wing"),
    Rung(deadly.bug, 0, "bug-plus-1", "bug-plus-n"),
    Rung(fins.finned_fish, 3, "finned-swordfish", "sashimi-swordfish"),
    Rung(links.strong_links, 4, "x-chain", floor=5.8),
    Rung(fins.finned_fish, 4, "finned-jellyfish", "sashimi-jellyfish"),
    Rung(wings.wing, 5, "vwxyz-wing"),
    Rung(chains.x_chain, 0, "x-chain", floor=6.5),
    Rung(chains.xy_chain, 0, "xy-chain"),
    Rung(wings.wing, 6, "uvwxyz-wing"),
    Rung(chains.mixed_chain, 0, "alternating-chain"),
    Rung(chains.w_wing, 0, "w-wing"),
    Rung(deadly.unique_loop, 4, "hidden-rectangle"),
    Rung(forcing.nishio, 0, "nishio"),
    Rung(wings.wing, 7, "tuvwxyz-wing"),
    Rung(forcing.forcing_chain, 0, "cell-forcing-chain", "house-forcing-chain"),
    Rung(wings.als_xz, 7, "als-xz"),
    Rung(forcing.dynamic_chain, 0, "dynamic-forcing-chain"),
    Rung(trial, 0, "trial"),
)

# For a board that may have several solutions.
LADDER_WITHOUT_UNIQUENESS = tuple(
    rung for rung in LADDER if rung.find not in (deadly.unique_loop, deadly.bug)
)
