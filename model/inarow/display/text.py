"""A scene as terminal text."""

from .scene import Cell, Scene


def text(scene: Scene) -> str:
    """The board with its framed cells, or else its winning lines, in brackets."""
    window = scene.window
    marked = set(scene.framed) or {cell for run in [*scene.runs, scene.shaded] for cell in run}
    margin, width = len(str(window.rows[-1])), max(3, len(str(window.cols[-1] + 1)) + 1)

    def line(label: object, texts: list[str]) -> str:
        return f"{label:>{margin}} " + "".join(text.center(width) for text in texts).rstrip()

    def mark(cell: Cell) -> str:
        return f"[{window[cell]}]" if cell in marked else window[cell]

    lines = [line("", [str(col) for col in window.cols])]
    for row in window.rows:
        if row > window.rows.start and scene.layer(row) != scene.layer(row - 1):
            lines.append("")
        lines.append(line(row, [mark((row, col)) for col in window.cols]))
    if scene.gravity:
        lines.append(line("", [str(col + 1) for col in window.cols]) + "  (columns as moves)")
    return "\n".join(lines + window.note())
