"""A scene as terminal text."""

from .scene import Cell, Scene

# ANSI's codes, chosen to read on a light background and on a dark one.
_STYLES = {"X": "1;34", "O": "1;33", "bad": "1;31", "good": "1;32"}


def coloured(words: str, style: str) -> str:
    """The words in the colour of X, of O, or of what is "good" or "bad"."""
    return f"\x1b[{_STYLES[style]}m{words}\x1b[0m"


def text(scene: Scene, *, colour: bool = False, numbered: bool = False) -> str:
    """The board with its framed cells, or else its winning lines, in brackets.

    If `numbered`, each mark is followed by the number of its move.
    """
    window = scene.window
    framed = set(scene.framed)
    bracketed = framed or {cell for run in [*scene.runs, scene.shaded] for cell in run}
    numbers = scene.numbers if numbered else {}
    margin = len(str(window.rows[-1]))
    width = max(3, len(str(window.cols[-1] + 1)) + 1)
    if numbers:
        width = max(width, len(f"[X{max(numbers.values())}]"))

    def square(cell: Cell) -> str:
        mark = window[cell]
        label = f"{mark}{numbers.get(cell, '')}"
        shown = f"[{label}]" if cell in bracketed else label
        padded = shown.center(width)
        style = "bad" if cell in framed else mark
        if colour and style in _STYLES:
            return padded.replace(shown, coloured(shown, style))
        return padded

    def line(label: object, squares: list[str]) -> str:
        return f"{label:>{margin}} " + "".join(squares).rstrip()

    lines = [line("", [str(col).center(width) for col in window.cols])]
    for row in window.rows:
        if row > window.rows.start and scene.layer(row) != scene.layer(row - 1):
            lines.append("")
        lines.append(line(row, [square((row, col)) for col in window.cols]))
    if scene.gravity:
        moves = line("", [str(col + 1).center(width) for col in window.cols])
        lines.append(f"{moves}  (columns as moves)")
    return "\n".join(lines + window.note())
