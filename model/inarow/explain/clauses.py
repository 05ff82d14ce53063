"""Reads off a false formula the cells to blame and the words to say, for any rule alike."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ..board import Board, indices
from ..display.words import counted, listed, place, shortened
from ..expr import FIRST, SECOND, Cells, Lines, Node
from ..game import OPPONENT, Game
from ..geometry import geometry_of
from ..geometry.base import LineSet, count_lines

_MOST_FACTS = 4  # in one message, which should stay a sentence
_MOST_CELLS_FOR_A_CACHE = 64  # the boards of a game this small share few sets of lines

_split_at_names = lru_cache(256)(re.compile(r"\{(\w+)\}").split)  # text and names, in turn


class _Cause(NamedTuple):
    """A clause that decides a formula's value, and whether it is false and has words for that."""

    clause: Node
    speaks: bool


class Clauses:
    """The parts of formulas, on one board of a game with one starter. Each is visited once."""

    def __init__(self, board: Board, game: Game, value: Callable[[Node], Any]) -> None:
        self.game = game
        self.value = value
        self._board = board
        self._players = {FIRST.op: game.first, SECOND.op: OPPONENT[game.first]}
        self._blamed: dict[Node, int] = {}
        self._causes: dict[int, list[_Cause]] = {}  # by id, since equal trees may differ in words

    def blame(self, formula: Node) -> int:
        """The cells behind a false formula: what set off an implication, or the side too large."""
        if formula not in self._blamed:
            self._blamed[formula] = self._find_blame(formula)
        return self._blamed[formula]

    def reasons(self, formula: Node, sentence: str) -> str:
        """What each false clause says, or else the rule's sentence and the facts against it."""
        said = []
        silent = []
        for clause, speaks in self._causes_of(formula, False):
            if speaks and clause.says:
                said.append(self._fill(*clause.says))
            else:
                silent.append(clause)
        if silent:
            facts = dict.fromkeys(map(self._fact, _sets_within(silent)))
            because = f", as {listed(facts, len(facts), _MOST_FACTS)}" if facts else ""
            said.append(f'"{sentence}" is false{because}')
        return "; ".join(said[:_MOST_FACTS])

    def describe(self, node: Node) -> str:
        """A part's value, in words."""
        value = self.value(node)
        if isinstance(node, Lines):
            is_small = self.game.area <= _MOST_CELLS_FOR_A_CACHE
            describe_lines = _describe_lines_cached if is_small else _describe_lines
            return describe_lines(value, self.game)
        if isinstance(node, Cells):
            marks = map(self._describe_cell, indices(value))
            return listed(marks, value.bit_count(), most=3) if value else "no cell"
        return str(value).lower() if isinstance(value, bool) else f"{value:,}"

    def _find_blame(self, formula: Node) -> int:
        match formula.op, formula.args:
            case "and", clauses:
                cells = 0
                for clause in clauses:
                    if not self.value(clause):
                        cells |= self.blame(clause)
                return cells
            case "implies", (premise, conclusion):
                return self._cells_in(premise) or self.blame(conclusion)
            case "at_most" | "less", (too_large, too_small):
                excess = _added_terms(too_large, too_small)
                return self._cells_in(*excess) or self._cells_in(formula)
        return self._cells_in(formula)

    def _causes_of(self, formula: Node, value: bool) -> list[_Cause]:
        """The worded clauses, or else the simplest, that give the formula this value."""
        if formula.says and not value:
            return [_Cause(formula, speaks=True)]
        if id(formula) not in self._causes:
            distinct = {id(cause.clause): cause for cause in self._find_causes(formula, value)}
            self._causes[id(formula)] = list(distinct.values())
        return self._causes[id(formula)]

    def _find_causes(self, formula: Node, value: bool) -> list[_Cause]:
        match formula.op, formula.args:
            case "and" | "or", clauses:
                agreeing = [clause for clause in clauses if self.value(clause) == value]
                return [cause for clause in agreeing for cause in self._causes_of(clause, value)]
            case "not", (clause,):
                return self._causes_of(clause, not value)
            case "implies", (premise, conclusion) if value:
                if self.value(premise):
                    return self._causes_of(conclusion, True)
                return self._causes_of(premise, False)
            case "implies", (premise, conclusion):
                causes = self._causes_of(conclusion, False)
                if all(cause.speaks for cause in causes):  # their words already give the premise
                    return causes
                return self._causes_of(premise, True) + causes
        return [_Cause(formula, speaks=False)]

    def _fact(self, part: Node) -> str:
        """What a set of cells or lines holds, or whether there is gravity."""
        if part.op == "gravity":
            return "there is gravity" if self.game.gravity else "there is no gravity"
        if isinstance(part, Lines):
            owner = self._players.get(part.args[0].op) or shortened(repr(part))
            return f"{owner} has {self.describe(part)}"
        if part.op in self._players:
            return f"{self._players[part.op]} has {counted(self.value(part).bit_count(), 'mark')}"
        return f"{shortened(repr(part))} holds {self.describe(part)}"

    def _fill(self, message: str, parts: dict[str, Node]) -> str:
        """The message with each `{name}` replaced by a player, or by the value of that part."""
        text, *pieces = _split_at_names(message)
        for name, after in zip(pieces[::2], pieces[1::2], strict=True):
            if name in parts:
                part = parts[name]
                text += self._players.get(part.op) or self.describe(part)
            else:
                text += self._players.get(name, f"{{{name}}}")
            text += after
        return text

    def _describe_cell(self, index: int) -> str:
        mark = self._board.cells[index].replace(".", "empty cell")
        return f"the {mark} at {divmod(index, self._board.cols)}"

    def _cells_in(self, *nodes: Node) -> int:
        """The cells of the outermost sets that these trees mention."""
        cells = 0
        for part in _sets_within(list(nodes)):
            if isinstance(part, Lines):
                cells |= geometry_of(self.game).covered(self.value(part))
            elif isinstance(part, Cells):
                cells |= self.value(part)
        return cells


def _sets_within(nodes: list[Node]) -> Iterator[Node]:
    """The outermost sets of cells or lines in these trees, and any mention of gravity."""
    waiting = nodes[::-1]
    seen = set()
    while waiting:
        node = waiting.pop()
        if node.key in seen:
            continue
        seen.add(node.key)
        if isinstance(node, Cells | Lines) or node.op == "gravity":
            yield node
        else:
            waiting += node.parts[::-1]


def _added_terms(left: Node, right: Node) -> Iterator[Node]:
    """The terms that have a plus sign when `left - right` is written out with no brackets."""
    waiting = [(left, 1), (right, -1)]
    seen = set()
    while waiting:
        number, sign = waiting.pop()
        if (number.key, sign) in seen:
            continue
        seen.add((number.key, sign))
        if number.op == "plus":
            waiting += [(term, sign) for term in number.args]
        elif number.op == "minus":
            start, taken = number.args
            waiting += [(start, sign), (taken, -sign)]
        elif sign > 0:
            yield number


def _describe_lines(lines: LineSet, game: Game) -> str:
    total = count_lines(lines)
    if total == 0:
        return "no line"
    places = (place(line, game.rows, game.cols) for line in geometry_of(game).each(lines))
    if total == 1:
        return f"a line {next(places)}"
    return f"{total:,} lines ({listed(places, total, most=3)})"


_describe_lines_cached = lru_cache(1024)(_describe_lines)
