"""Reads off a false formula the cells to blame and the words to say, for any rule alike."""

import re
from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from ..board import Board
from ..display.words import counted, listed, place
from ..expr import FIRST, SECOND, Cells, Lines, Node
from ..game import OPPONENT, Game
from ..geometry import LineSet, count_lines, geometry_of, indices
from ..interpreters.compiled import compiler, sides

_pieces = lru_cache(256)(re.compile(r"\{(\w+)\}").split)  # text and names, in turn
_MOST_FACTS, _LONGEST_PART = 4, 60


class Clauses:
    """The parts of formulas, on one board of a game with one starter."""

    def __init__(self, board: Board, game: Game) -> None:
        self._board, self.game, self.marks = board, game, sides(board, game.first)
        self._players = {FIRST.op: game.first, SECOND.op: OPPONENT[game.first]}
        self._compiled = compiler(game)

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
        said, facts = [], dict[str, None]()
        for clause in self._deciding(formula, False):
            if clause.says:
                said.append(self._fill(*clause.says))
            else:
                facts |= dict.fromkeys(self._facts(clause))
        if facts:
            said.append(f'"{sentence}" is false, as {listed(facts, len(facts), _MOST_FACTS)}')
        return "; ".join(said[:_MOST_FACTS]) or f'"{sentence}" is false'

    def _deciding(self, formula: Node, value: bool) -> Iterator[Node]:
        """The named clauses, or else the simplest, that give the formula this value."""
        if formula.says and not value:
            yield formula
        elif formula.op in ("and", "or"):
            for clause in formula.args:
                if self._value(clause) == value:
                    yield from self._deciding(clause, value)
        elif formula.op == "not":
            yield from self._deciding(formula.args[0], not value)
        elif formula.op == "implies":
            premise, conclusion = formula.args
            if value:
                holds = self._value(premise)
                yield from self._deciding(conclusion if holds else premise, holds)
            else:
                clauses = list(self._deciding(conclusion, False))
                if not all(clause.says for clause in clauses):
                    yield from self._deciding(premise, True)
                yield from clauses
        else:
            yield Node(formula.op, formula.args)  # a true clause has nothing to say

    def _facts(self, node: Node) -> Iterator[str]:
        """What each set in a simple clause holds."""
        if node.op == "gravity":
            yield f"there is {'' if self.game.gravity else 'no '}gravity"
        for part in node.parts:
            player = self._players.get((part.args[0] if isinstance(part, Lines) else part).op)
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
        text, *pieces = _pieces(message)
        for name, after in zip(pieces[::2], pieces[1::2], strict=True):
            said = self._describe(parts[name]) if name in parts else self._players.get(name)
            text += (said or f"{{{name}}}") + after
        return text

    def _describe(self, node: Node) -> str:
        if node.op in self._players:
            return self._players[node.op]
        value = self._value(node)
        if isinstance(node, Lines):
            return (_few_lines if self.game.area <= 64 else _lines)(value, self.game)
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
            return reduce(or_, geometry_of(self.game).covered(self._value(node)), 0)
        return reduce(or_, map(self._mentioned, node.parts), 0)

    def _value(self, node: Node) -> Any:
        return self._compiled(node)(*self.marks)


def _lines(lines: LineSet, game: Game) -> str:
    total = count_lines(lines)
    places = (place(line, game.rows, game.cols) for line in geometry_of(game).each(lines))
    if total < 2:
        return f"a line {next(places)}" if total else "no line"
    return f"{total:,} lines ({listed(places, total, most=3)})"


_few_lines = lru_cache(1024)(_lines)  # the boards of a small game share few sets of lines


def _terms(number: Node, sign: int) -> Iterator[Node]:
    """The terms of a sum that are added, or with a `sign` of -1 those that are taken away."""
    if number.op in ("plus", "minus"):
        for position, term in enumerate(number.args):
            yield from _terms(term, -sign if position and number.op == "minus" else sign)
    elif sign > 0:
        yield number


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_PART else f"{text[:_LONGEST_PART]}..."
