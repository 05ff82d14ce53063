"""The meanings that SymPy and Z3 share, when a set is a Boolean for each cell or line."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from ..evaluator import Meanings
from ..game import Game
from ..geometry import all_lines, geometry_of


class Logic(NamedTuple):
    """A solver's connectives."""

    every: Callable[[Iterable[Any]], Any]
    some: Callable[[Iterable[Any]], Any]
    negate: Callable[[Any], Any]


def cellwise(game: Game, logic: Logic) -> Meanings:
    """Every primitive but the players and the numbers."""
    every, some, negate = logic
    true, false, cells, lines = every([]), some([]), range(game.area), list(all_lines(game))
    through: list[list[int]] = [[] for _ in cells]
    for number, line in enumerate(lines):
        for cell in line:
            through[cell].append(number)

    ends = list(map(geometry_of(game).ends, lines))

    def made_by(marks: Sequence[Any]) -> list[Any]:
        return [
            every([*(marks[i] for i in line), *(negate(marks[i]) for i in beyond)])
            for line, beyond in zip(lines, ends, strict=True)
        ]

    def common(complete: Sequence[Any]) -> list[Any]:
        """A cell is on every complete line if no line that misses it is complete."""

        # Halving lets cells share the work on the long stretches of lines that miss them all.
        @cache
        def none_of(span: range, but: tuple[int, ...]) -> Any:
            if len(span) < 2:
                return every(negate(complete[number]) for number in span if number not in but)
            halves = span[: len(span) // 2], span[len(span) // 2 :]
            return every(none_of(half, tuple(n for n in but if n in half)) for half in halves)

        return [none_of(range(len(lines)), tuple(through[cell])) for cell in cells]

    return {
        "gravity": lambda: true if game.gravity else false,
        "board": lambda: [true] * game.area,
        "at": lambda *cell: [true if divmod(i, game.cols) == cell else false for i in cells],
        "union": lambda a, b: [some([a[i], b[i]]) for i in cells],
        "intersection": lambda a, b: [every([a[i], b[i]]) for i in cells],
        "difference": lambda a, b: [every([a[i], negate(b[i])]) for i in cells],
        "supported": lambda a: [*a[game.cols :], *[true] * game.cols],
        "lines": made_by,
        "common": common,
        "some": some,
        "some_line": some,
        "not": negate,
        "and": lambda a, b: every([a, b]),
        "or": lambda a, b: some([a, b]),
        "implies": lambda a, b: some([negate(a), b]),
    }
