"""A slider through some pictures. Python draws each one when it is reached."""

from collections.abc import Callable

import traitlets

from ..widget_support.base import StillWidget, with_the_host


class Slider(StillWidget):
    """Frames from 0 to `last`. `draw` gives one's SVG and its lines of words, the first in bold."""

    _esm = with_the_host(__package__, "slider.js")
    _css = with_the_host(__package__, "slider.css")
    _offers = "a slider that steps through the search"
    view = traitlets.Dict().tag(sync=True)

    def __init__(
        self, last: int, draw: Callable[[int], tuple[str, list[str]]], still: dict[str, str]
    ) -> None:
        super().__init__()
        self._last = last
        self._draw = draw
        self._still_picture = still
        self.on_msg(lambda widget, action, buffers: self.go_to(action["frame"]))
        self.go_to(last)

    def go_to(self, frame: int) -> None:
        """Show this frame."""
        pictures, words = self._draw(frame)
        self.view = {"frame": frame, "last": self._last, "pictures": pictures, "words": words}

    def _picture(self) -> dict[str, str]:
        return self._still_picture
