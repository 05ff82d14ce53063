"""Runs a solution as it was at first, though it has since stored things in its class."""

from collections.abc import Iterator, MutableMapping, MutableSequence, MutableSet
from contextlib import contextmanager, suppress
from copy import deepcopy
from inspect import ismethod


class SavedAttributes:
    """The attributes that a class, an instance or a method's owner has now."""

    def __init__(self, solution: object) -> None:
        owner = solution.__self__ if ismethod(solution) else solution
        owners = [owner] if isinstance(owner, type) else [owner, type(owner)]
        self._saved = [(each, _copied(_attributes(each))) for each in owners]

    @contextmanager
    def restored(self) -> Iterator[None]:
        """A context in which the attributes are as they were saved."""
        current = [(owner, _attributes(owner)) for owner, _ in self._saved]
        for owner, attributes in self._saved:
            _set(owner, _copied(attributes))
        try:
            yield
        finally:
            for owner, attributes in current:
                _set(owner, attributes)


def _attributes(owner: object) -> dict[str, object]:
    return dict(getattr(owner, "__dict__", {}))


def _copied(attributes: dict[str, object]) -> dict[str, object]:
    """Only lists, sets and dictionaries are copied, since any other object may be huge."""
    copies = dict(attributes)
    for name, value in attributes.items():
        if isinstance(value, MutableMapping | MutableSequence | MutableSet):
            with suppress(Exception):  # it may hold what cannot be copied, such as a lock
                copies[name] = deepcopy(value)
    return copies


def _set(owner: object, attributes: dict[str, object]) -> None:
    current = _attributes(owner)
    with suppress(AttributeError, TypeError):  # as a frozen instance raises
        for name in current.keys() - attributes.keys():
            delattr(owner, name)
        for name, value in attributes.items():
            if name not in current or current[name] is not value:
                setattr(owner, name, value)
