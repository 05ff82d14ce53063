"""Loads the `RULES` of a user's Python file. The file is run, with all the command's rights."""

import runpy
import symtable
import traceback
from collections.abc import Sequence
from pathlib import Path

from ..expr import Rule, rule_tuple
from ..rules import RULES
from .console import output_set_aside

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
    Path(path).stat()  # a missing file is no mistake within it
    if Path(path).is_dir():
        raise ValueError(f"{path} is a folder; only inarow prove takes several files of rules")
    try:
        with output_set_aside():
            names = runpy.run_path(path)
    except (Exception, SystemExit) as error:
        raise ValueError(_located(error, path)) from None
    if "RULES" not in names or (names["RULES"] is RULES and _has_them_by_accident(path)):
        raise ValueError(f"{path} defines no RULES; end it with RULES = [rule, ...]")
    try:
        return rule_tuple(names["RULES"])
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: in RULES: {error}") from None


def described(error: BaseException) -> str:
    """An error in a user's code, as its kind and its reason."""
    reason = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {reason[:_LONGEST_REASON]}"


def _located(error: BaseException, path: str) -> str:
    """The error, after the file's name and the last of its lines that was running."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == path]
    if isinstance(error, SyntaxError) and not lines:
        lines = [error.lineno or 1]
    where = f"{path}, line {lines[-1]}" if lines else path
    return f"{where}: {described(error)}"


def _has_them_by_accident(path: str) -> bool:
    """Whether the standard RULES came with an import, while the file set some other name.

    That is what a typo such as `RULE = ...` leaves. A file that only imports RULES means them.
    """
    symbols = symtable.symtable(Path(path).read_bytes(), path, "exec").get_symbols()  # type: ignore[arg-type]
    assigned = [symbol.get_name() for symbol in symbols if symbol.is_assigned()]
    imported = [symbol.get_name() for symbol in symbols if symbol.is_imported()]
    if "RULES" in assigned:
        return False
    return bool(assigned) or "RULES" not in imported
