"""Loads the `RULES` of a user's Python file. The file is run, with all the command's rights."""

import sys
from contextlib import redirect_stdout

from ..expr import Rule, rule_tuple
from ..rules import RULES


def chosen_rules(path: str | None, dropped: list[str]) -> tuple[Rule, ...]:
    """The file's rules, or else the standard ones, less those named."""
    rules = RULES if path is None else _read(path)
    known = [rule.name for rule in rules]
    if unknown := set(dropped).difference(known):
        raise ValueError(f"no rule is named {min(unknown)!r}; choose from {', '.join(known)}")
    return tuple(rule for rule in rules if rule.name not in dropped) if dropped else rules


def _read(path: str) -> tuple[Rule, ...]:
    """Any mistake in the file is a one-line `ValueError`."""
    import runpy
    import traceback

    open(path, "rb").close()  # a missing file is no mistake within it
    try:
        with redirect_stdout(sys.stderr):  # what it prints must not spoil JSON
            names = runpy.run_path(path)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == path]
        reason = str(error)
        if isinstance(error, SyntaxError) and not lines:
            lines, reason = [error.lineno or 1], error.msg
        where = f"{path}, line {lines[-1]}" if lines else path
        raise ValueError(f"{where}: {type(error).__name__}: {reason[:300]}") from None
    if "RULES" not in names:
        raise ValueError(f"{path} defines no RULES; end it with RULES = [rule, ...]")
    try:
        return rule_tuple(names["RULES"])
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: in RULES: {error}") from None
