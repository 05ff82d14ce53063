"""Boolean formulas for SymPy's solver, by Tseitin encoding, and within a time limit."""

from collections.abc import Iterable, Iterator
from math import inf
from time import monotonic

from sympy import Not, Symbol, false, true
from sympy.logic.algorithms.dpll2 import SATSolver
from sympy.logic.boolalg import Boolean


class Gates:
    """Each conjunction gets a new symbol. Left nested, its clauses could grow exponentially."""

    def __init__(self, deadline: float = inf) -> None:
        self.gates: dict[tuple[Boolean, ...], Symbol] = {}
        self.deadline = deadline  # past it, building and solving raise `TimeoutError`

    def all(self, parts: Iterable[Boolean]) -> Boolean:
        self.check_time()
        inputs = dict.fromkeys(part for part in parts if part is not true)
        if any(part is false or ~part in inputs for part in inputs):
            return false
        if len(inputs) < 2:
            return next(iter(inputs), true)
        if (key := tuple(inputs)) not in self.gates:
            self.gates[key] = Symbol(f"gate_{len(self.gates)}")
        return self.gates[key]

    def any(self, parts: Iterable[Boolean]) -> Boolean:
        return ~self.all(~part for part in parts)

    def models(self, claims: Iterable[Boolean]) -> Iterator[dict[Symbol, bool]]:
        """Each way to make all the claims true."""
        clauses = [[claim] for claim in claims if claim is not true]
        if [false] in clauses:
            return
        needed = {symbol for (claim,) in clauses for symbol in claim.free_symbols}
        for inputs, gate in reversed(self.gates.items()):
            if gate in needed:
                clauses += [[gate, *(~part for part in inputs)], *([~gate, p] for p in inputs)]
                needed.update(*(part.free_symbols for part in inputs))
        # Numbering the symbols here makes the solver take the same path on every run.
        numbers: dict[Symbol, int] = {}

        def number(literal: Boolean) -> int:
            if isinstance(literal, Not):
                return -number(~literal)
            return numbers.setdefault(literal, len(numbers) + 1)

        encoded = [set(map(number, clause)) for clause in reversed(clauses)]
        yield from _Solver(self, encoded, list(numbers))._find_model()

    def check_time(self) -> None:
        if monotonic() >= self.deadline:
            raise TimeoutError(
                "SymPy met the time limit; raise it with --time-limit or time_limit="
            )


class _Solver(SATSolver):  # type: ignore[misc]
    """SymPy's DPLL solver, which has no time limit of its own."""

    def __init__(self, gates: Gates, clauses: list[set[int]], symbols: list[Symbol]) -> None:
        self._gates = gates
        super().__init__(clauses, range(1, len(symbols) + 1), set(), symbols)

    def _simplify(self) -> None:
        self._gates.check_time()
        super()._simplify()
