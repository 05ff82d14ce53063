"""Loads several files of rules, each in a process of its own, so that none can harm the rest."""

import pickle
import sys
from collections.abc import Sequence

from ..expr import Rule
from .rulefiles import rules_in

Loaded = tuple[Rule, ...] | str
"""A file's rules, or else what is wrong with the file."""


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
        return tuple(Rule(rule.name, rule.sentence, rule.formula) for rule in rules_in(path))
    except ValueError as error:
        return str(error)
    except OSError as error:
        return f"{path}: {error.strerror}"


if __name__ == "__main__":
    print(pickle.dumps(_loaded_here(sys.argv[1])).hex(), flush=True)
