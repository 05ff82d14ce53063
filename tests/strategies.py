"""Hypothesis strategies for games, boards and formulas."""

from hypothesis import strategies as st

from inarow import Board, Game, expr


def games(side=5):
    sides = st.integers(1, side)
    return st.builds(Game, sides, sides, sides, gravity=st.booleans())


def boards(game):
    # Some boards lean to one player, or lines would be rare.
    alphabets = st.sampled_from([".XO", "XXXXO.", "OOOOX."])
    cells = alphabets.flatmap(
        lambda marks: st.lists(st.sampled_from(marks), min_size=game.area, max_size=game.area)
    )
    return cells.map(lambda marks: Board(game.rows, game.cols, "".join(marks)))


def games_and_boards(side=5):
    return games(side).flatmap(lambda game: st.tuples(st.just(game), boards(game)))


@st.composite
def variants(draw, side=4):
    """Games of every kind, some with sets of lines at random."""
    rows, cols, k = (draw(st.integers(1, side)) for _ in range(3))
    cells = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    lines = st.lists(st.lists(cells, min_size=1, max_size=4), max_size=6)
    layers = st.sampled_from([n for n in range(1, rows + 1) if rows % n == 0])
    kinds = [
        {"gravity": st.booleans(), "wrap": st.booleans()},
        {"gravity": st.booleans(), "lines": lines},
        {"layers": layers, "wrap": st.booleans()},
        {"exact": st.just(True)},
    ]
    options = draw(st.one_of(*map(st.fixed_dictionaries, kinds)))
    return Game(rows, cols, k, misere=draw(st.booleans()), **options)


def variants_and_boards(side=4):
    return games_and_boards(side) | variants(side).flatmap(
        lambda g: st.tuples(st.just(g), boards(g))
    )


def _binary(operands, *methods):
    return st.builds(lambda f, a, b: f(a, b), st.sampled_from(methods), operands, operands)


_Cells, _Number, _Formula = expr.Cells, expr.Number, expr.Formula
_small = st.integers(0, 3)
_cells = st.recursive(
    st.sampled_from([expr.FIRST, expr.SECOND, expr.BOARD]) | st.builds(expr.at, _small, _small),
    lambda cells: (
        _binary(cells, _Cells.__or__, _Cells.__and__, _Cells.__sub__)
        | cells.map(expr.supported)
        | cells.map(expr.lines).map(expr.common)
    ),
    max_leaves=3,
)
sets = _cells | _cells.map(expr.lines)
_counts = sets.map(expr.count)
_terms = _counts | st.integers(-3, 3) | st.integers(-3, 300)
numbers = (
    _counts
    | st.builds(_Number.__add__, _counts, _terms)
    | st.builds(lambda a, b, c: a - b - c, _terms, _counts, _terms)
)
formulas = st.recursive(
    st.just(expr.GRAVITY)
    | sets.map(expr.some)
    | _binary(numbers, _Number.__le__, _Number.__lt__, _Number.equals)
    | st.builds(_Number.__ge__, numbers, _small),
    lambda parts: (
        _binary(parts, _Formula.__and__, _Formula.__or__, _Formula.implies)
        | parts.map(_Formula.__invert__)
    ),
    max_leaves=3,
)
