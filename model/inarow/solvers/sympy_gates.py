"""Boolean formulas for SymPy's solver, by Tseitin encoding, and within a time limit."""

from collections.abc import Iterable, Iterator
from math import inf
from time import monotonic

from sympy import Not, Symbol, false, true
from sympy.logic.algorithms.dpll2 import SATSolver
from sympy.logic.boolalg import Boolean

from ..errors import option


class Gates:
    """Each conjunction gets a new symbol. Left nested, its clauses could grow exponentially."""

    def __init__(self, deadline: float = inf) -> None:
        self.gates: dict[tuple[Boolean, ...], Symbol] = {}  # by the inputs that they join
        self.deadline = deadline  # past it, building and solving raise `TimeoutError`

    def all(self, parts: Iterable[Boolean]) -> Boolean:
        """A literal that is true when all the parts are."""
        self.check_time()
        distinct = dict.fromkeys(part for part in parts if part is not true)
        if any(part is false or ~part in distinct for part in distinct):
            return false
        inputs = tuple(distinct)
        if len(inputs) < 2:
            return inputs[0] if inputs else true
        if inputs not in self.gates:
            self.gates[inputs] = Symbol(f"gate_{len(self.gates)}")
        return self.gates[inputs]

    def any(self, parts: Iterable[Boolean]) -> Boolean:
        """A literal that is true when any of the parts is."""
        return ~self.all(~part for part in parts)

    def models(self, claims: Iterable[Boolean]) -> Iterator[dict[Symbol, bool]]:
        """Each way to make all the claims true."""
        open_claims = [claim for claim in claims if claim is not true]
        if false in open_claims:
            return
        clauses = [[claim] for claim in open_claims] + self._definitions_for(open_claims)

        # Numbering the symbols here makes the solver take the same path on every run.
        numbers: dict[Symbol, int] = {}

        def number(literal: Boolean) -> int:
            if isinstance(literal, Not):
                return -number(~literal)
            return numbers.setdefault(literal, len(numbers) + 1)

        encoded = [set(map(number, clause)) for clause in reversed(clauses)]
        yield from _Solver(self, encoded, list(numbers))._find_model()

    def check_time(self) -> None:
        """Raise `TimeoutError` if the deadline has passed."""
        if monotonic() >= self.deadline:
            advice = f"raise it with {option('time_limit=', '--time-limit')}"
            raise TimeoutError(f"SymPy met the time limit; {advice}")

    def _definitions_for(self, claims: list[Boolean]) -> list[list[Boolean]]:
        """The clauses that define each gate on which the claims depend."""
        needed = {symbol for claim in claims for symbol in claim.free_symbols}
        clauses = []
        for inputs, gate in reversed(self.gates.items()):  # a gate is newer than its inputs
            if gate in needed:
                clauses.append([gate, *(~part for part in inputs)])
                clauses += [[~gate, part] for part in inputs]
                needed.update(*(part.free_symbols for part in inputs))
        return clauses


class _Solver(SATSolver):  # type: ignore[misc]
    """SymPy's DPLL solver, which has no time limit of its own."""

    def __init__(self, gates: Gates, clauses: list[set[int]], symbols: list[Symbol]) -> None:
        self._gates = gates
        super().__init__(clauses, range(1, len(symbols) + 1), set(), symbols)

    def _simplify(self) -> None:
        self._gates.check_time()
        super()._simplify()
