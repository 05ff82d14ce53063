"""Counts positions without visiting them, where the standard rules decide the game.

A verdict depends only on a few facts about each player's own marks, which the rule trees give. So
the 2**n sets of marks fall into a few classes, and each pair of classes is judged once. What is
left is to count the boards in each pair, which `subsets` does.
"""

from collections.abc import Callable, Iterator
from itertools import product
from math import factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..evaluator import interpret, meanings_on
from ..expr import FIRST, SECOND, Node, Rule, common, count, lines, swapped
from ..game import Game, Player, Status
from ..rules import has_line
from ..speedups.arrays import Arrays
from ..speedups.compiled import keeps_all
from ..speedups.tabulated import parts_about
from .subsets import count_disjoint_pairs
from .tallies import Census, Tally

MAX_CLASSIFIED_CELLS = 27  # a class for each of 2**27 sets takes 270 MB

_BITS_PER_CHUNK = 14  # of the sets classified at once: few enough to stay in the cache
_VALUES_PER_FACT = 64  # a fact is a truth, or about as large as a count of cells

# What a tally needs to know of a player's marks, whichever rules are in force.
_SIZE = count(FIRST)
_HAS_LINE = has_line(FIRST)
_POSSIBLE_LAST_MOVES = count(FIRST & common(lines(FIRST)))


class _Class(NamedTuple):
    """Some sets of marks that no rule tells apart."""

    example: int  # one of them, as a bitboard
    size: int
    has_line: bool
    possible_last_moves: int


def count_by_classes(
    game: Game, rules: tuple[Rule, ...], last_ply: int, progress: Callable[[int, int], object]
) -> Census:
    """The census. `progress` is told the steps done, and their total."""
    class_of_set, classes = _classify(game, rules, progress)
    keeps = keeps_all(rules, game)

    starters_by_pair = {}  # for each class of X's and of O's that some starter makes valid
    for (x_number, xs), (o_number, os) in product(enumerate(classes), repeat=2):
        if xs.size + os.size <= last_ply:
            verdicts = {"X": keeps(xs.example, os.example), "O": keeps(os.example, xs.example)}
            starters = [first for first in game.starters if verdicts[first]]
            if starters:
                starters_by_pair[x_number, o_number] = starters

    def in_second_half(done: int, total: int) -> None:
        progress(total + done, 2 * total)

    boards_by_pair = count_disjoint_pairs(class_of_set, set(starters_by_pair), in_second_half)

    positions = [Tally() for _ in range(last_ply + 1)]
    games = [Tally() for _ in range(last_ply + 1)]
    for pair, starters in starters_by_pair.items():
        xs, os = (classes[number] for number in pair)
        ply = xs.size + os.size
        status = game.status(xs.has_line, os.has_line, full=ply == game.area)
        positions[ply][status] += boards_by_pair[pair]
        if status is not Status.PENDING:
            orders = sum(_move_orders(xs, os, first) for first in starters)
            games[ply][status] += boards_by_pair[pair] * orders
    return Census(game, list(map(_in_order, positions)), list(map(_in_order, games)))


def _classify(
    game: Game, rules: tuple[Rule, ...], progress: Callable[[int, int], object]
) -> tuple[NDArray[np.uint16], list[_Class]]:
    """The number of each bitboard's class, and the classes. One set of them serves both players."""
    about_first = parts_about(FIRST, rules, game)
    about_second = [swapped(part) for part in parts_about(SECOND, rules, game)]
    asked = [*about_first, *about_second, _SIZE, _HAS_LINE, _POSSIBLE_LAST_MOVES]
    facts = list({fact.key: fact for fact in asked}.values())

    class_of_set = np.empty(2**game.area, np.uint16)
    classes: list[_Class] = []
    number_of_key: dict[int, int] = {}
    for start, marks in _every_set(game):
        keys = _keys(facts, Arrays(game, marks, marks))
        distinct = np.unique(keys)
        for key in distinct.tolist():
            if key not in number_of_key:
                number_of_key[key] = len(classes)
                classes.append(_class_of(start + int(np.argmax(keys == key)), game))
        numbers = np.array([number_of_key[key] for key in distinct.tolist()], np.uint16)
        class_of_set[start : start + len(keys)] = numbers[distinct.searchsorted(keys)]
        progress(start + len(keys), 2 * len(class_of_set))
    return class_of_set, classes


def _every_set(game: Game) -> Iterator[tuple[int, NDArray[np.bool_]]]:
    """Each chunk of bitboards in order: the first of them, and all as (rows, cols, sets)."""
    low_bits = min(game.area, _BITS_PER_CHUNK)
    chunk = 2**low_bits
    cells = np.zeros((game.area, chunk), bool)
    for bit in range(low_bits):
        cells[bit] = (np.arange(chunk) >> bit) & 1
    for start in range(0, 2**game.area, chunk):
        for bit in range(low_bits, game.area):
            cells[bit] = (start >> bit) & 1
        yield start, cells.reshape(game.rows, game.cols, chunk)


def _keys(facts: list[Node], arrays: Arrays) -> NDArray[np.int64]:
    """For each set, one number that has each fact's value as a digit."""
    keys = np.zeros(arrays.size, np.int64)
    for fact in facts:
        keys *= _VALUES_PER_FACT
        keys += arrays.value(fact)
    return keys


def _class_of(example: int, game: Game) -> _Class:
    meanings = meanings_on(game, example, example)
    facts = (interpret(fact, meanings, {}) for fact in (_SIZE, _HAS_LINE, _POSSIBLE_LAST_MOVES))
    return _Class(example, *facts)


def _move_orders(xs: _Class, os: _Class, first: Player) -> int:
    """The games that end on a board: a last move, and each player's other marks in any order."""
    starter, replier = (xs, os) if first == "X" else (os, xs)
    lead = starter.size - replier.size
    last_mover, other = (starter, replier) if lead == 1 else (replier, starter)
    if lead not in (0, 1) or other.has_line:  # which a weaker set of rules lets through
        return 0
    return last_mover.possible_last_moves * factorial(last_mover.size - 1) * factorial(other.size)


def _in_order(tally: Tally) -> Tally:
    return Tally({status: tally[status] for status in Status if tally[status] > 0})
