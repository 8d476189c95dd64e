"""Tell at a glance that most of a package is as it was, which is asked twice for each run."""

import gc
from itertools import chain, repeat
from operator import methodcaller
from types import CellType, FunctionType, ModuleType
from typing import Any

from . import kinds
from .kinds import Saved

_values = methodcaller("values")


class Outline:
    """Lists end to end all that the namespaces, lists, functions and instances refer to."""

    def __init__(self, saved: list[Saved]) -> None:
        self._saved = saved
        self._others: list[Saved] = []
        self._mappings: list[Any] = []
        self._lists: list[Any] = []
        self._holders: list[Any] = []
        self._instances: list[Any] = []
        for each in saved:
            types = set(map(type, each.items))
            slots = {kinds.layout(cls).slots for cls in types}
            if each.kind is kinds.CLASS or types == {ModuleType}:
                self._mappings += map(vars, each.items)
            elif each.kind is kinds.INSTANCE:
                self._instances += each.items
            elif types == {dict}:
                self._mappings += each.items
            elif types == {list}:
                self._lists += each.items
            elif types <= {FunctionType, CellType} or slots == {each.kind}:
                self._holders += each.items
            else:
                self._others.append(each)
        self._sizes, self._contents = self._read()

    def suspects(self) -> list[Saved]:
        sizes, contents = self._read()
        if sizes == self._sizes and kinds.identical(contents, self._contents):
            return self._others
        if not any(each.changes().items for each in self._saved):
            # Only something that does not count has changed, such as a record of warnings.
            self._sizes, self._contents = sizes, contents
        return self._saved

    def _read(self) -> tuple[list[int], list[Any]]:
        held = list(map(gc.get_referents, self._holders))
        sequences = [*self._mappings, *self._lists, *held]
        return list(map(len, sequences)), [
            *chain.from_iterable(sequences),
            *chain.from_iterable(map(_values, self._mappings)),
            *map(type, self._instances),
            *map(object.__getattribute__, self._instances, repeat("__dict__")),
        ]
