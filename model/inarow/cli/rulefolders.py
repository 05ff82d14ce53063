"""Loads several files of rules, each in a process of its own, so that none can harm the rest."""

import pickle
import sys
from collections.abc import Sequence

from ..expr import Rule, nodes_in
from ..rules import RULES
from .rulefiles import rules_in

Loaded = tuple[tuple[Rule, ...], list[str]] | str
"""A file's rules and the names of inarow's own among them, or else what is wrong with the file."""


def load_each(paths: Sequence[str]) -> list[Loaded]:
    """What each file holds, in order."""
    from ..grading.subprocesses import TIME_LIMIT, Runner

    def load(path: str) -> Loaded:
        printed = runner.run([sys.executable, "-m", __name__, path], "", TIME_LIMIT)
        if not isinstance(printed, str):
            return f"{path}: running it ends in {printed!r}"
        pickled, _, _ = printed.partition("\n")  # the file may print more as Python exits
        try:
            loaded: Loaded = pickle.loads(bytes.fromhex(pickled))
        except (ValueError, EOFError):
            return f"{path}: it ends Python, before its RULES can be read"
        return loaded

    with Runner(TIME_LIMIT) as runner:
        return list(runner.map(load, paths))


def _loaded_here(path: str) -> Loaded:
    try:
        rules = tuple(Rule(rule.name, rule.sentence, rule.formula) for rule in rules_in(path))
    except ValueError as error:
        return str(error)
    except OSError as error:
        return f"{path}: {error.strerror}"
    return rules, _borrowed_in(rules)


def _borrowed_in(rules: tuple[Rule, ...]) -> list[str]:
    """They are known by identity, since a student may well write an equal formula unaided."""
    used = {id(node) for rule in rules for node in nodes_in(rule.formula)}
    borrowed = []
    for rule in RULES:
        clauses = rule.formula.parts if rule.formula.op == "and" else [rule.formula]
        if used.issuperset(map(id, clauses)):
            borrowed.append(rule.name)
    return borrowed


if __name__ == "__main__":
    print(pickle.dumps(_loaded_here(sys.argv[1])).hex(), flush=True)
