"""Writes a rule tree out: as plain text, or as LaTeX."""

from collections import Counter
from functools import reduce
from typing import Any, NamedTuple, Protocol


class Tree(Protocol):
    """A primitive and its arguments, which are trees or whole numbers."""

    @property
    def op(self) -> str: ...
    @property
    def args(self) -> tuple[Any, ...]: ...
    @property
    def key(self) -> object: ...  # which equal trees share


class _Notation(NamedTuple):
    """How tightly a primitive binds, and its template in each language."""

    binding: int
    plain: str
    latex: str


_ATOM = 9  # the binding of what never needs brackets
_NOTATIONS = {
    "implies": _Notation(1, "{} implies {}", r"{} \Rightarrow {}"),
    "or": _Notation(1, "{} or {}", r"{} \lor {}"),
    "and": _Notation(1, "{} and {}", r"{} \land {}"),
    "not": _Notation(3, "not {}", r"\lnot\, {}"),
    "at_most": _Notation(2, "{} <= {}", r"{} \le {}"),
    "less": _Notation(2, "{} < {}", "{} < {}"),
    "equal": _Notation(2, "{} = {}", "{} = {}"),
    "plus": _Notation(4, "{} + {}", "{} + {}"),
    "minus": _Notation(4, "{} - {}", "{} - {}"),
    "union": _Notation(4, "{} | {}", r"{} \cup {}"),
    "intersection": _Notation(4, "{} & {}", r"{} \cap {}"),
    "difference": _Notation(4, "{} - {}", r"{} \setminus {}"),
    "some": _Notation(2, "some({})", r"{} \ne \emptyset"),
    "some_line": _Notation(2, "some({})", r"{} \ne \emptyset"),
    "count": _Notation(_ATOM, "count({})", r"\lvert {} \rvert"),
    "count_lines": _Notation(_ATOM, "count({})", r"\lvert {} \rvert"),
    "lines": _Notation(_ATOM, "lines({})", r"\mathrm{{lines}}({})"),
    "common": _Notation(_ATOM, "common({})", r"\bigcap {}"),
    "supported": _Notation(_ATOM, "supported({})", r"\mathrm{{supported}}({})"),
    "at": _Notation(_ATOM, "at({}, {})", r"\{{({}, {})\}}"),
    "constant": _Notation(_ATOM, "{}", "{}"),
    "first": _Notation(_ATOM, "first", r"\mathrm{{first}}"),
    "second": _Notation(_ATOM, "second", r"\mathrm{{second}}"),
    "board": _Notation(_ATOM, "board", r"\mathrm{{board}}"),
    "gravity": _Notation(_ATOM, "gravity", r"\mathrm{{gravity}}"),
}

_MOST_REPEATED = 30  # nodes in a part that is written out each time; a larger one gets a name


def plain(node: Tree) -> str:
    """The tree on one line of text."""
    writer = _Writer(node, typeset=False)
    text = writer.write(node)
    if not writer.definitions:
        return text
    return f"{text}, where {'; '.join(writer.definitions)}"


def latex(node: Tree) -> str:
    """The tree as display mathematics, with the clauses of a conjunction on a line each."""
    writer = _Writer(node, typeset=True)
    if node.op == "and":
        clauses = [writer.write(part, inside=_NOTATIONS["and"].binding) for part in node.args]
        text = r" \\ \land\; & ".join(clauses)
    else:
        text = writer.write(node)
    if node.op != "and" and not writer.definitions:
        return rf"$\displaystyle {text}$"
    text = r" \\ \text{where}\; & ".join([text, *writer.definitions])
    return rf"$\displaystyle \begin{{aligned}} & {text} \end{{aligned}}$"


def _filled(template: str, arguments: list[str]) -> str:
    """The template with its arguments in place. A chain repeats the template of a pair."""
    if len(arguments) > 2:
        return reduce(template.format, arguments)
    return template.format(*arguments)


class _Written(NamedTuple):
    text: str
    binding: int
    nodes: int


class _Writer:
    """Names each large part that recurs, so that the text grows with the distinct nodes."""

    def __init__(self, root: Tree, typeset: bool) -> None:
        self.definitions: list[str] = []
        self._typeset = typeset
        self._written: dict[object, _Written] = {}
        self._uses = Counter[object]()
        self._count_uses(root)

    def write(self, node: Tree | int, inside: int = 0) -> str:
        """The node's text, in brackets if it stands `inside` something that binds as tightly."""
        if isinstance(node, int):
            return str(node)
        if node.key not in self._written:
            self._written[node.key] = self._write_once(node)
        written = self._written[node.key]
        return f"({written.text})" if written.binding <= inside else written.text

    def _write_once(self, node: Tree) -> _Written:
        notation = _NOTATIONS[node.op]
        template = notation.latex if self._typeset else notation.plain
        binding = _ATOM if template.endswith(")") else notation.binding
        inside = 0 if binding == _ATOM else binding  # an atom brings its own brackets
        text = _filled(template, [self.write(arg, inside) for arg in node.args])
        parts = [arg for arg in node.args if not isinstance(arg, int)]
        nodes = 1 + sum(self._written[part.key].nodes for part in parts)
        if self._uses[node.key] > 1 and nodes > _MOST_REPEATED:
            return _Written(self._define(text), _ATOM, 1)
        return _Written(text, binding, nodes)

    def _define(self, text: str) -> str:
        """Give the text a new name, and return that."""
        number = len(self.definitions) + 1
        if self._typeset:
            name = f"p_{{{number}}}"
            self.definitions.append(rf"{name} \equiv {text}")
        else:
            name = f"p{number}"
            self.definitions.append(f"{name} is {text}")
        return name

    def _count_uses(self, node: Tree | int) -> None:
        if isinstance(node, int):
            return
        self._uses[node.key] += 1
        if self._uses[node.key] == 1:
            for arg in node.args:
                self._count_uses(arg)
