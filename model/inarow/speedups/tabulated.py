"""A speed-up for tic-tac-toe: the rules' verdicts as a table, filled in from the trees.

Most of a rule reads one player's marks only. Two sets of marks on which all such parts agree get
the same verdict, so the 512 sets of each player fall into a few classes, and each pair of classes
is judged once.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from ..expr import FIRST, SECOND, Key, Node, Rule, applies
from ..game import Game
from .compiled import keeps_all, values_of


@cache
def verdict_table(rules: tuple[Rule, ...], game: Game) -> list[list[bool]]:
    """Whether a board keeps the rules, by the first player's bitboard and then the second's."""
    firsts = _representatives(rules, FIRST, game)
    seconds = _representatives(rules, SECOND, game)
    keeps = keeps_all(rules, game)
    rows = {}
    for first in set(firsts):
        verdicts = {second: keeps(first, second) for second in set(seconds)}
        rows[first] = [verdicts[second] for second in seconds]
    return [rows[first] for first in firsts]


def parts_about(player: Node, rules: Iterable[Rule], game: Game) -> list[Node]:
    """The largest parts of the rules that read this player's marks, and not the other's."""
    formulas = [rule.formula for rule in rules if applies(rule, game.gravity)]
    parts = (part for formula in formulas for part in _largest_parts(formula, player))
    return list({part.key: part for part in parts}.values())


def _representatives(rules: tuple[Rule, ...], player: Node, game: Game) -> list[int]:
    """For each set of the player's marks, the earliest set of its class."""
    facts_about = values_of(parts_about(player, rules, game), game)
    earliest: dict[object, int] = {}
    return [earliest.setdefault(facts_about(marks, marks), marks) for marks in range(2**game.area)]


def _largest_parts(node: Node, player: Node) -> Iterator[Node]:
    if _players_in(node.key) == {player.op}:
        yield node
    else:
        for part in node.parts:
            yield from _largest_parts(part, player)


@cache
def _players_in(key: Key) -> frozenset[str]:
    """Which of "first" and "second" the tree with this key mentions."""
    node = key.tree
    if node.op in (FIRST.op, SECOND.op):
        return frozenset([node.op])
    return frozenset().union(*(_players_in(part.key) for part in node.parts))
