"""Writes a rule tree out, as plain text or as LaTeX."""

from functools import reduce
from typing import Any, Protocol


class Tree(Protocol):
    @property
    def op(self) -> str: ...
    @property
    def args(self) -> tuple[Any, ...]: ...


# primitive: (how tightly it binds, plain text, LaTeX)
_ATOM = 9
_NOTATION = {
    "implies": (1, "{} implies {}", r"{} \Rightarrow {}"),
    "or": (1, "{} or {}", r"{} \lor {}"),
    "and": (1, "{} and {}", r"{} \land {}"),
    "not": (3, "not {}", r"\lnot\, {}"),
    "at_most": (2, "{} <= {}", r"{} \le {}"),
    "less": (2, "{} < {}", "{} < {}"),
    "equal": (2, "{} = {}", "{} = {}"),
    "plus": (4, "{} + {}", "{} + {}"),
    "minus": (4, "{} - {}", "{} - {}"),
    "union": (4, "{} | {}", r"{} \cup {}"),
    "intersection": (4, "{} & {}", r"{} \cap {}"),
    "difference": (4, "{} - {}", r"{} \setminus {}"),
    "some": (2, "some({})", r"{} \ne \emptyset"),
    "some_line": (2, "some({})", r"{} \ne \emptyset"),
    "count": (_ATOM, "count({})", r"\lvert {} \rvert"),
    "count_lines": (_ATOM, "count({})", r"\lvert {} \rvert"),
    "lines": (_ATOM, "lines({})", r"\mathrm{{lines}}({})"),
    "common": (_ATOM, "common({})", r"\bigcap {}"),
    "supported": (_ATOM, "supported({})", r"\mathrm{{supported}}({})"),
    "at": (_ATOM, "at({}, {})", r"\{{({}, {})\}}"),
    "constant": (_ATOM, "{}", "{}"),
    "first": (_ATOM, "first", r"\mathrm{{first}}"),
    "second": (_ATOM, "second", r"\mathrm{{second}}"),
    "board": (_ATOM, "board", r"\mathrm{{board}}"),
    "gravity": (_ATOM, "gravity", r"\mathrm{{gravity}}"),
}


def plain(node: Tree) -> str:
    """The tree on one line of text."""
    return _write(node, typeset=False)


def latex(node: Tree) -> str:
    """The tree as display mathematics, with the clauses of a conjunction on a line each."""
    if node.op != "and":
        return rf"$\displaystyle {_write(node, typeset=True)}$"
    clauses = r" \\ \land\; & ".join(_write(part, typeset=True, inside=1) for part in node.args)
    return rf"$\displaystyle \begin{{aligned}} & {clauses} \end{{aligned}}$"


def _write(node: Tree | int, typeset: bool, inside: int = 0) -> str:
    if isinstance(node, int):
        return str(node)
    binding, text, mathematics = _NOTATION[node.op]
    template = mathematics if typeset else text
    if template.endswith(")"):
        binding = _ATOM
    # An atom brings its own brackets, so its arguments need none.
    args = [_write(arg, typeset, 0 if binding == _ATOM else binding) for arg in node.args]
    written = reduce(template.format, args) if len(args) > 2 else template.format(*args)
    return f"({written})" if binding <= inside else written
