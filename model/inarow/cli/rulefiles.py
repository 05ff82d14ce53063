"""Loads the `RULES` of a user's Python file. The file is run, with all the command's rights."""

import ast
import os
import runpy
import traceback
from collections.abc import Sequence

from ..expr import Rule, rule_tuple
from ..rules import RULES
from .console import output_set_aside

_HOW_TO_END = "end it with RULES = [rule, ...]"
_LONGEST_REASON = 300  # characters


def chosen_rules(path: str | None, dropped: Sequence[str]) -> tuple[Rule, ...]:
    """The file's rules, or else the standard ones, less those named."""
    return less(RULES if path is None else rules_in(path), dropped)


def less(rules: tuple[Rule, ...], dropped: Sequence[str]) -> tuple[Rule, ...]:
    """The rules, without those that --without names."""
    if not dropped:
        return rules
    known = [rule.name for rule in rules]
    unknown = set(dropped).difference(known)
    if unknown:
        raise ValueError(f"no rule is named {min(unknown)!r}; choose from {', '.join(known)}")
    return tuple(rule for rule in rules if rule.name not in dropped)


def rules_in(path: str) -> tuple[Rule, ...]:
    """Run the file. Any mistake in it is a one-line `ValueError`."""
    os.stat(path)  # a missing file is no mistake within it
    if os.path.isdir(path):
        raise ValueError(f"{path} is a folder; only inarow prove takes several files of rules")
    try:
        with output_set_aside():
            names = runpy.run_path(path)
    except (Exception, SystemExit) as error:
        raise ValueError(_located(error, path)) from None
    if "RULES" not in names:
        raise ValueError(f"{path} defines no RULES; {_HOW_TO_END}")
    if names["RULES"] is RULES and not _assigns_rules(path):
        raise ValueError(
            f"{path} defines no RULES of its own, and only imports inarow's; at its top level, "
            f"{_HOW_TO_END}, or for inarow's on purpose, with RULES = list(inarow.RULES)"
        )
    try:
        return rule_tuple(names["RULES"])
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: in RULES: {error}") from None


def _assigns_rules(path: str) -> bool:
    """Whether a statement that always runs sets RULES, as one under an `if` or a `def` does not."""
    with open(path, "rb") as file:
        statements = ast.parse(file.read()).body
    assignments = [
        s for s in statements if isinstance(s, ast.Assign | ast.AugAssign | ast.AnnAssign)
    ]
    names = (node for each in assignments for node in ast.walk(each) if isinstance(node, ast.Name))
    return any(name.id == "RULES" and isinstance(name.ctx, ast.Store) for name in names)


def described(error: BaseException) -> str:
    """An error in a user's code, as its kind and its reason."""
    reason = error.msg if isinstance(error, SyntaxError) else str(error)
    kind = "TypeError" if isinstance(error, TypeError) else type(error).__name__
    return f"{kind}: {reason[:_LONGEST_REASON]}"


def _located(error: BaseException, path: str) -> str:
    """The error, after the file's name and the last of its lines that was running."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == path]
    if isinstance(error, SyntaxError) and not lines:
        lines = [error.lineno or 1]
    where = f"{path}, line {lines[-1]}" if lines else path
    return f"{where}: {described(error)}"
