"""A Markdown code fence, as round a board or a game in a chat."""

import re

_FENCED = re.compile(r"```(?:[\w+-]* *\n(?!\s*```))?(.*?)\n? *```", re.DOTALL)
_MOST_PROSE = 100_000  # characters beside a fence that are searched for a second board or game


def within_the_fence(text: str) -> str:
    """What the one fence holds; or the whole text, if it has no fence or several."""
    fenced = _fence_in(text)
    return fenced[1] if fenced else text


def outside_the_fence(text: str) -> list[str]:
    """The text before the one fence and the text after it, if there is a fence."""
    fenced = _fence_in(text)
    if not fenced:
        return []
    before = text[: fenced.start()][-_MOST_PROSE:]
    after = text[fenced.end() :][:_MOST_PROSE]
    return ["\n".join(side.splitlines()) for side in (before, after) if side.strip()]


def _fence_in(text: str) -> re.Match[str] | None:
    return _FENCED.search(text) if text.count("```") == 2 else None
