"""Writes a rule tree out, as plain text or as LaTeX."""

from collections import Counter
from functools import reduce
from typing import Any, Protocol


class Tree(Protocol):
    @property
    def op(self) -> str: ...
    @property
    def args(self) -> tuple[Any, ...]: ...


_MOST_REPEATED = 30  # nodes in a part that is written out each time; a larger one gets a name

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
    writer = _Writer(node, typeset=False)
    text = writer.write(node)
    return f"{text}, where {'; '.join(writer.definitions)}" if writer.definitions else text


def latex(node: Tree) -> str:
    """The tree as display mathematics, with the clauses of a conjunction on a line each."""
    writer = _Writer(node, typeset=True)
    if node.op == "and":
        text = r" \\ \land\; & ".join(writer.write(part, inside=1) for part in node.args)
    else:
        text = writer.write(node)
    if node.op != "and" and not writer.definitions:
        return rf"$\displaystyle {text}$"
    text = r" \\ \text{where}\; & ".join([text, *writer.definitions])
    return rf"$\displaystyle \begin{{aligned}} & {text} \end{{aligned}}$"


class _Writer:
    """Names each large part that recurs, so that the text grows with the distinct nodes."""

    def __init__(self, root: Tree, typeset: bool) -> None:
        self._typeset, self._uses, self.definitions = typeset, Counter[Tree](), list[str]()
        self._written: dict[Tree, tuple[str, int, int]] = {}  # the text, its binding and its nodes
        self._count_uses(root)

    def write(self, node: Tree | int, inside: int = 0) -> str:
        if isinstance(node, int):
            return str(node)
        if node not in self._written:
            self._written[node] = self._write_once(node)
        text, binding, _ = self._written[node]
        return f"({text})" if binding <= inside else text

    def _write_once(self, node: Tree) -> tuple[str, int, int]:
        binding, text, mathematics = _NOTATION[node.op]
        template = mathematics if self._typeset else text
        if template.endswith(")"):
            binding = _ATOM
        # An atom brings its own brackets, so its arguments need none.
        args = [self.write(arg, 0 if binding == _ATOM else binding) for arg in node.args]
        written = reduce(template.format, args) if len(args) > 2 else template.format(*args)
        size = 1 + sum(self._written[arg][2] for arg in node.args if not isinstance(arg, int))
        if self._uses[node] < 2 or size <= _MOST_REPEATED:
            return written, binding, size
        number = len(self.definitions) + 1
        name, defined = (f"p_{{{number}}}", r"\equiv") if self._typeset else (f"p{number}", "is")
        self.definitions.append(f"{name} {defined} {written}")
        return name, _ATOM, 1

    def _count_uses(self, node: Tree | int) -> None:
        if not isinstance(node, int):
            self._uses[node] += 1
            for arg in node.args if self._uses[node] == 1 else ():
                self._count_uses(arg)
