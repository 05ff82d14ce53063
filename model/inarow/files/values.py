"""A field's value as text, so that the same rules read it from any container."""

import re
from collections.abc import Iterable
from typing import Any

from ..formats.cells import NUMBER, token

# Where a value is missing, a spreadsheet writes #N/A or #NAME?, in its own language.
SPREADSHEET_ERROR = r"#(?:N/[ADB]|NV|[^\s#,;a-z]+[!?])"
_MISSING_VALUE = re.compile(rf"{SPREADSHEET_ERROR}|null|NULL|None|NaN|nan|N/?A|n/a")
_BLANKS = frozenset(["", "NaN", "nan", "NaT", "NA", "<NA>"])
_WHOLE_DECIMAL = re.compile(r"-?\d+\.0+")
_LONGEST_NUMBER = 40  # Python may refuse to convert a longer one


def is_missing_value(text: str) -> bool:
    """Whether this is what a program writes in place of data, and so is never a title."""
    return _MISSING_VALUE.fullmatch(text.strip()) is not None


def is_blank(value: object) -> bool:
    """Whether the field is empty, null or NaN."""
    return token(value) == ""


def is_number(value: object) -> bool:
    """Whether the field is a number, and nothing else."""
    return NUMBER.fullmatch(token(value)) is not None


def as_number(value: object) -> float | None:
    """The number that a field holds, as an int if it is whole; or None."""
    text = token(value)
    if len(text) > _LONGEST_NUMBER or not NUMBER.fullmatch(text):
        return None
    return int(text) if text.lstrip("+-").isdecimal() else float(text)


def as_text(value: object) -> str:
    """The value as a CSV file would have it: blank for a null, and JSON for a list or an object."""
    if isinstance(value, str):
        return str.__str__(value)  # of NumPy's text, or a `StrEnum`, the plain text
    if type(value) is int:
        return str(value)
    plain = _plain(value)
    if isinstance(plain, list | dict):
        import json

        return json.dumps(plain, ensure_ascii=False, default=str)
    return "" if is_blank(plain) else str(plain)


def as_id(value: object) -> str | None:
    """An id as text, or None if it is blank."""
    text = value if type(value) is str else as_text(value)
    return text.strip() or None


def as_key(value: object) -> str | None:
    """What a field that tells rows apart holds: 1.0 is 1, and NaN, NaT and NA are None."""
    text = (value if type(value) is str else as_text(value)).strip()
    if "." in text and _WHOLE_DECIMAL.fullmatch(text):
        return text.partition(".")[0]
    return None if text in _BLANKS else text


def filled_keys(values: Iterable[object]) -> list[str]:
    """The key of each value that is not blank."""
    return list(filter(None, map(as_key, values)))


def _plain(value: Any) -> object:
    """The value with text for bytes and durations, and an int for any other whole number."""
    if hasattr(value, "tolist"):  # NumPy's
        value = value.tolist()
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if type(value).__name__ == "Decimal" and value.is_finite() and value == value.to_integral():
        return int(value)
    if type(value).__name__ == "timedelta":
        return f"PT{value.total_seconds():f}S"  # ISO 8601
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
