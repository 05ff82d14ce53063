"""Reads off a false formula the cells to blame and the words to say, for any rule alike."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from ..board import Board, indices
from ..display.words import counted, listed, place, shortened
from ..expr import FIRST, SECOND, Cells, Lines, Node
from ..game import OPPONENT, Game
from ..geometry import geometry_of
from ..geometry.base import LineSet, count_lines

_pieces = lru_cache(256)(re.compile(r"\{(\w+)\}").split)  # text and names, in turn
_MOST_FACTS = 4

_Deciding = list[tuple[Node, bool]]  # clauses, and whether each has words of its own to say


class Clauses:
    """The parts of formulas, on one board of a game with one starter. Each is visited once."""

    def __init__(self, board: Board, game: Game, value: Callable[[Node], Any]) -> None:
        self._board, self.game, self.value = board, game, value
        self._players = {FIRST.op: game.first, SECOND.op: OPPONENT[game.first]}
        self._blamed: dict[Node, int] = {}
        self._decided: dict[int, _Deciding] = {}  # by id, since equal trees may differ in words

    def blame(self, formula: Node) -> int:
        """The cells behind a false formula: what set off an implication, or the side too large."""
        if formula not in self._blamed:
            match formula.op, formula.args:
                case "and", clauses:
                    cells = reduce(or_, (self.blame(c) for c in clauses if not self.value(c)))
                case "implies", (premise, conclusion):
                    cells = self._mentioned(premise) or self.blame(conclusion)
                case "at_most" | "less", (larger, smaller):
                    terms = _added_terms([(larger, 1), (smaller, -1)])
                    cells = self._mentioned(*terms) or self._mentioned(formula)
                case _:
                    cells = self._mentioned(formula)
            self._blamed[formula] = cells
        return self._blamed[formula]

    def reasons(self, formula: Node, sentence: str) -> str:
        """What each false clause says, or else the sentence and the facts that go against it."""
        deciding = self._deciding(formula, False)
        said = [self._fill(*clause.says) for clause, speaks in deciding if speaks and clause.says]
        if silent := [clause for clause, speaks in deciding if not speaks]:
            facts = dict.fromkeys(map(self._fact, _sets_within(silent)))
            because = f", as {listed(facts, len(facts), _MOST_FACTS)}" if facts else ""
            said.append(f'"{sentence}" is false{because}')
        return "; ".join(said[:_MOST_FACTS])

    def describe(self, node: Node) -> str:
        """A part's value, in words."""
        value = self.value(node)
        if isinstance(node, Lines):
            return (_few_lines if self.game.area <= 64 else _lines)(value, self.game)
        if isinstance(node, Cells):
            return listed(map(self._mark, indices(value)), value.bit_count(), most=3) or "no cell"
        return str(value).lower() if isinstance(value, bool) else f"{value:,}"

    def _deciding(self, formula: Node, value: bool) -> _Deciding:
        """The worded clauses, or else the simplest, that give the formula this value."""
        if formula.says and not value:
            return [(formula, True)]
        if id(formula) not in self._decided:
            match formula.op, formula.args:
                case "and" | "or", clauses:
                    agreeing = (clause for clause in clauses if self.value(clause) == value)
                    found = [each for c in agreeing for each in self._deciding(c, value)]
                case "not", (clause,):
                    found = self._deciding(clause, not value)
                case "implies", (premise, conclusion) if value:
                    holds = self.value(premise)
                    found = self._deciding(conclusion if holds else premise, holds)
                case "implies", (premise, conclusion):
                    found = self._deciding(conclusion, False)
                    if not all(speaks for _, speaks in found):
                        found = self._deciding(premise, True) + found
                case _:
                    found = [(formula, False)]
            self._decided[id(formula)] = list({id(each[0]): each for each in found}.values())
        return self._decided[id(formula)]

    def _fact(self, part: Node) -> str:
        """What a set holds."""
        if part.op == "gravity":
            return "there is gravity" if self.game.gravity else "there is no gravity"
        player = self._players.get((part.args[0] if isinstance(part, Lines) else part).op)
        if isinstance(part, Lines):
            return f"{player or shortened(repr(part))} has {self.describe(part)}"
        if player:
            return f"{player} has {counted(self.value(part).bit_count(), 'mark')}"
        return f"{shortened(repr(part))} holds {self.describe(part)}"

    def _fill(self, message: str, parts: dict[str, Node]) -> str:
        text, *pieces = _pieces(message)
        for name, after in zip(pieces[::2], pieces[1::2], strict=True):
            if name in parts:
                text += self._players.get(parts[name].op) or self.describe(parts[name])
            else:
                text += self._players.get(name, f"{{{name}}}")
            text += after
        return text

    def _mark(self, index: int) -> str:
        mark = self._board.cells[index].replace(".", "empty cell")
        return f"the {mark} at {divmod(index, self._board.cols)}"

    def _mentioned(self, *nodes: Node) -> int:
        cells = 0
        for part in _sets_within(list(nodes)):
            if isinstance(part, Lines):
                cells |= geometry_of(self.game).covered(self.value(part))
            elif isinstance(part, Cells):
                cells |= self.value(part)
        return cells


def _sets_within(nodes: list[Node]) -> Iterator[Node]:
    """The outermost sets of cells or lines in these trees, and any mention of gravity."""
    waiting, seen = nodes[::-1], set()
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            if isinstance(node, Cells | Lines) or node.op == "gravity":
                yield node
            else:
                waiting += node.parts[::-1]


def _added_terms(sums: list[tuple[Node, int]]) -> Iterator[Node]:
    """The terms that count upwards in these sums, each of which is given with its sign."""
    seen = set(sums)
    while sums:
        number, sign = sums.pop()
        if number.op in ("plus", "minus"):
            signs = [sign, -sign] if number.op == "minus" else [sign] * len(number.args)
            sums += (new := set(zip(number.args, signs, strict=True)) - seen)
            seen |= new
        elif sign > 0:
            yield number


def _lines(lines: LineSet, game: Game) -> str:
    total = count_lines(lines)
    places = (place(line, game.rows, game.cols) for line in geometry_of(game).each(lines))
    if total < 2:
        return f"a line {next(places)}" if total else "no line"
    return f"{total:,} lines ({listed(places, total, most=3)})"


_few_lines = lru_cache(1024)(_lines)  # the boards of a small game share few sets of lines
