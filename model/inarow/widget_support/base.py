"""A widget that leaves a still picture behind, for when there is no kernel."""

from importlib.resources import files
from typing import Any

import anywidget

# With no kernel, JupyterLab puts an error where the widget was. The picture says it better.
_STILL = """<div class="inarow-still">{picture}
<p><em>A still picture. Run the cell to get {offer}.</em></p></div><style>
.jp-OutputArea-child:has(.inarow-still) + :has(.jupyter-widgets):not(:has(.inarow))
{{ display: none !important; }}</style>"""


def with_the_host(package: str, name: str) -> str:
    """A package's script or style sheet, after the shared one of its kind."""
    _, _, kind = name.rpartition(".")
    parts = files(__package__).joinpath(f"host.{kind}"), files(package).joinpath(name)
    return "\n".join(part.read_text(encoding="utf-8") for part in parts)


class StillWidget(anywidget.AnyWidget):
    """A subclass gives its picture, and says what it `offers` once it is run."""

    _offers = ""

    def _picture(self) -> dict[str, str]:
        """The still picture, as HTML and as plain text, by MIME type."""
        raise NotImplementedError

    def _still(self) -> dict[str, str]:
        picture = self._picture()
        page = _STILL.format(picture=picture["text/html"], offer=self._offers)
        return picture | {"text/html": page}

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | self._still(), metadata

    def _ipython_display_(self) -> None:
        """The still picture is an output of its own, so that it outlives the kernel."""
        from IPython.display import publish_display_data

        data, metadata = super()._repr_mimebundle_() or ({}, {})
        publish_display_data(self._still())  # type: ignore[no-untyped-call]
        publish_display_data(data | {"text/plain": ""}, metadata)  # type: ignore[no-untyped-call]
