"""Reads off a false formula the cells to blame and the words to say, for any rule alike."""

import re
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any

from ..board import Board
from ..display.words import counted, listed, place
from ..expr import FIRST, SECOND, Cells, Lines, Node
from ..game import OPPONENT, Game
from ..geometry import count_lines, grid_of, indices
from ..interpreters.bitboards import compiled, sides

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_MOST_FACTS, _LONGEST_PART = 4, 60


class Clauses:
    """The parts of formulas, on one board of a game with one starter."""

    def __init__(self, board: Board, game: Game) -> None:
        self._board, self._game, self._marks = board, game, sides(board, game.first)
        self._players: dict[Node, str] = {FIRST: game.first, SECOND: OPPONENT[game.first]}

    def blame(self, formula: Node) -> int:
        """The cells behind a false formula: what set off an implication, or the side too large."""
        match formula.op, formula.args:
            case "and", clauses:
                return reduce(or_, (self.blame(c) for c in clauses if not self._value(c)))
            case "implies", (premise, conclusion):
                return self._mentioned(premise) or self.blame(conclusion)
            case "at_most" | "less", (larger, smaller):
                terms = [*_terms(larger, 1), *_terms(smaller, -1)]
                return reduce(or_, map(self._mentioned, terms), 0) or self._mentioned(formula)
        return self._mentioned(formula)

    def reasons(self, formula: Node, sentence: str) -> str:
        """What each false clause says, or else the sentence and the facts that go against it."""
        clauses = list(self._deciding(formula))
        said = [self._fill(*clause.says) for clause in clauses if clause.says]
        facts = dict.fromkeys(f for c in clauses if not c.says for f in self._facts(c))
        if facts:
            said.append(f'"{sentence}" is false, as {listed(facts, len(facts), _MOST_FACTS)}')
        return "; ".join(said[:_MOST_FACTS]) or f'"{sentence}" is false'

    def _deciding(self, formula: Node) -> Iterator[Node]:
        """The named clauses, or else the simplest, that give the formula its value."""
        value = self._value(formula)
        if formula.says and not value:
            yield formula
        elif formula.op in ("and", "or"):
            for clause in formula.args:
                if self._value(clause) == value:
                    yield from self._deciding(clause)
        elif formula.op == "not":
            yield from self._deciding(*formula.args)
        elif formula.op == "implies":
            premise, conclusion = formula.args
            if value:
                yield from self._deciding(conclusion if self._value(premise) else premise)
            else:
                clauses = list(self._deciding(conclusion))
                if not all(clause.says for clause in clauses):
                    yield from self._deciding(premise)
                yield from clauses
        else:
            yield Node(formula.op, formula.args)  # a true clause has nothing to say

    def _facts(self, node: Node) -> Iterator[str]:
        """What each set in a simple clause holds."""
        if node.op == "gravity":
            yield f"there is {'' if self._game.gravity else 'no '}gravity"
        for part in node.parts:
            player = self._players.get(part.args[0] if isinstance(part, Lines) else part)
            name = _shortened(repr(part))
            if isinstance(part, Lines):
                yield f"{player or name} has {self._describe(part)}"
            elif player:
                yield f"{player} has {counted(self._value(part).bit_count(), 'mark')}"
            elif isinstance(part, Cells):
                yield f"{name} holds {self._describe(part)}"
            else:
                yield from self._facts(part)

    def _fill(self, message: str, parts: dict[str, Node]) -> str:
        known: dict[str, Node] = {"first": FIRST, "second": SECOND, **parts}
        return _PLACEHOLDER.sub(
            lambda found: self._describe(known[found[1]]) if found[1] in known else found[0],
            message,
        )

    def _describe(self, node: Node) -> str:
        if node in self._players:
            return self._players[node]
        value, game = self._value(node), self._game
        if isinstance(node, Lines):
            total = count_lines(value)
            places = (place(line, game.rows, game.cols) for line in grid_of(game).each(value))
            if total < 2:
                return f"a line {next(places)}" if total else "no line"
            return f"{total:,} lines ({listed(places, total, most=3)})"
        if isinstance(node, Cells):
            return listed(map(self._mark, indices(value)), value.bit_count(), most=3) or "no cell"
        return str(value).lower() if isinstance(value, bool) else f"{value:,}"

    def _mark(self, index: int) -> str:
        mark = self._board.cells[index].replace(".", "empty cell")
        return f"the {mark} at {divmod(index, self._board.cols)}"

    def _mentioned(self, node: Node) -> int:
        if isinstance(node, Cells):
            return int(self._value(node))
        if isinstance(node, Lines):
            return reduce(or_, grid_of(self._game).covered(self._value(node)), 0)
        return reduce(or_, map(self._mentioned, node.parts), 0)

    def _value(self, node: Node) -> Any:
        return compiled(node, self._game)(*self._marks)


def _terms(number: Node, sign: int) -> Iterator[Node]:
    """The terms of a sum that are added, or with a `sign` of -1 those that are taken away."""
    if number.op in ("plus", "minus"):
        for position, term in enumerate(number.args):
            yield from _terms(term, -sign if position and number.op == "minus" else sign)
    elif sign > 0:
        yield number


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_PART else f"{text[:_LONGEST_PART]}..."
