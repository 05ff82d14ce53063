"""Keeps a user's text as text in a CSV file."""

from ..display.words import printable


def as_csv_text(cell: str) -> str:
    """The cell, escaped if a spreadsheet would take it for a formula."""
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
