"""Scenes as SVG, alone or as images in a page. `canvas` draws each one."""

from base64 import b64encode
from html import escape

from .canvas import PAPER, Canvas
from .scene import Scene
from .words import printable


def svg(*scenes: Scene, clickable: bool = False) -> str:
    """The scenes side by side. If `clickable`, each cell is a button that knows its place."""
    groups = []
    width = 0
    height = 0
    for scene in scenes:
        canvas = Canvas(scene)
        shapes = "".join(canvas.shapes())
        if clickable:
            buttons = "".join(canvas.button(cell) for cell in scene.window)
            shapes = f'<g class="drawing">{shapes}</g>{buttons}'
        groups.append(f'<g transform="translate({width})">{shapes}</g>')
        width += canvas.width
        height = max(height, canvas.height)
    role = "group" if clickable else "img"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="{role}" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="sans-serif" fill="none" stroke-linecap="round">'
        f"<title>{_title(*scenes)}</title>"
        f'<rect width="{width}" height="{height}" rx="6" fill="{PAPER}"/>{"".join(groups)}</svg>'
    )


def html(*scenes: Scene) -> str:
    """An image for each scene, so that in a narrow window they wrap, and do not shrink."""
    images = "".join(map(_image_tag, scenes))
    return images if len(scenes) == 1 else f"<div>{images}</div>"  # Jupyter stacks bare images


def _image_tag(scene: Scene) -> str:
    """The scene as an `img`, since Jupyter hides bare SVG in a notebook that has not been run."""
    source = f"data:image/svg+xml;base64,{b64encode(svg(scene).encode()).decode()}"
    style = "vertical-align:top;margin:0 8px 8px 0"
    return f'<img src="{source}" alt="{_title(scene)}" style="{style}">'


def _title(*scenes: Scene) -> str:
    titles = [scene.title for scene in scenes if scene.title]
    return escape(printable("; ".join(titles)))
