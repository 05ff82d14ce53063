"""The plies that a board's marks may have, in words and in a picture."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from ..errors import quote
from .scene import Cell, Scene, Window
from .words import printable

_MOST_PLIES_SPELLED = 8


def spelled_plies(plies: Collection[int], most: int = _MOST_PLIES_SPELLED) -> str:
    """As in `1 3 5`; or past the `most`, `1 3 ... 41` if they go up evenly, or else how many."""
    if not all(isinstance(ply, int) for ply in plies):  # as an added variable's values may be
        return printable(quote(list(plies)))
    numbers = sorted(plies)
    if len(numbers) <= most:
        return " ".join(map(str, numbers))
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if len(steps) == 1:
        return f"{numbers[0]} {numbers[1]} ... {numbers[-1]}"
    return f"{len(numbers)} plies"


def plies_scene(
    grid: Sequence[str],
    gravity: bool,
    domains: Mapping[Cell, Collection[int]],
    captions: Sequence[str],
    given: Mapping[Cell, int] | None = None,
    tried: Cell | None = None,
    framed: Sequence[Cell] = (),
) -> Scene:
    """The board with the plies left to each mark, or the one that it has been `given`."""
    notes = {cell: spelled_plies(plies, most=5) or "none" for cell, plies in domains.items()}
    notes |= {cell: f"= {ply}" for cell, ply in (given or {}).items()}
    return Scene(
        Window(grid, tried or next(iter(framed), None)),
        framed=framed,
        gravity=gravity,
        title="; ".join(captions),
        captions=captions,
        shaded=[] if tried is None else [tried],
        notes=notes,
    )
