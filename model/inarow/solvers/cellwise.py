"""The meanings that the solvers share, when a set is a Boolean for each cell or line."""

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
    true = every([])
    false = some([])
    cells = range(game.area)
    places = list(all_lines(game))
    ends = [geometry_of(game).ends(line) for line in places]
    lines_through: list[list[int]] = [[] for _ in cells]
    for number, line in enumerate(places):
        for cell in line:
            lines_through[cell].append(number)

    def lines(marks: Sequence[Any]) -> list[Any]:
        complete = []
        for line, its_ends in zip(places, ends, strict=True):
            filled = [marks[cell] for cell in line]
            not_too_long = [negate(marks[cell]) for cell in its_ends]
            complete.append(every(filled + not_too_long))
        return complete

    def common(complete: Sequence[Any]) -> list[Any]:
        """A cell is on every complete line if no line that misses it is complete."""

        # A segment tree: cells share the work on the long stretches of lines that miss them all.
        @cache
        def none_of(span: range, exempt: tuple[int, ...]) -> Any:
            if len(span) < 2:
                return every(negate(complete[number]) for number in span if number not in exempt)
            middle = len(span) // 2
            halves = span[:middle], span[middle:]
            return every(none_of(half, tuple(n for n in exempt if n in half)) for half in halves)

        return [none_of(range(len(places)), tuple(lines_through[cell])) for cell in cells]

    def at(row: int, col: int) -> list[Any]:
        return [true if divmod(cell, game.cols) == (row, col) else false for cell in cells]

    def supported(marks: Sequence[Any]) -> list[Any]:
        floor = [true] * game.cols
        return [*marks[game.cols :], *floor]

    return {
        "gravity": lambda: true if game.gravity else false,
        "board": lambda: [true] * game.area,
        "at": at,
        "union": lambda a, b: [some([a[cell], b[cell]]) for cell in cells],
        "intersection": lambda a, b: [every([a[cell], b[cell]]) for cell in cells],
        "difference": lambda a, b: [every([a[cell], negate(b[cell])]) for cell in cells],
        "supported": supported,
        "lines": lines,
        "common": common,
        "some": some,
        "some_line": some,
        "not": negate,
        "and": lambda a, b: every([a, b]),
        "or": lambda a, b: some([a, b]),
        "implies": lambda a, b: some([negate(a), b]),
    }
