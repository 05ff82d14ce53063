"""Commands for a person to paste, quoted for the shell of their system."""

import re
import shlex
import sys

_NEEDS_NO_QUOTES = r"[\w./\\:=+?-]+"
_EXPANDS_IN_QUOTES = r"[%!$`]"  # in Command Prompt, or in PowerShell


def shell_line(*words: str) -> str:
    """The words as one command. Command Prompt knows no single quotes, so Windows gets double."""
    if sys.platform == "win32":
        program, *arguments = words
        return " ".join([_program_for_windows(program), *map(_for_windows, arguments)])
    return shlex.join(words)


def _program_for_windows(path: str) -> str:
    """PowerShell takes a line that starts with a quote for text, so only folders are quoted."""
    parts = [_for_windows(part) if part else part for part in path.split("\\")]
    if re.search(_EXPANDS_IN_QUOTES, path):
        return "..."
    return "\\".join([".", *parts] if parts[0].startswith('"') else parts)


def _for_windows(word: str) -> str:
    """No quoting makes some words plain text in both shells, so those are left to the reader."""
    if re.fullmatch(_NEEDS_NO_QUOTES, word):
        return word
    if re.search(_EXPANDS_IN_QUOTES, word):
        return "..."
    # A backslash is doubled only where a quote follows it, as at the end.
    escaped = re.sub(r'(\\+)("|\Z)', r"\1\1\2", word).replace('"', '""')
    return f'"{escaped}"'
