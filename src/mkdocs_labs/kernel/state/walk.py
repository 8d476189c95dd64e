"""Find the objects that some code can reach, and save the state of each."""

import gc
import io
import pickle
import sys
import zlib
from abc import ABCMeta
from collections.abc import Iterable
from itertools import chain
from types import FunctionType, MethodType, ModuleType
from typing import Any

from .. import deferred
from . import kinds, libraries
from .kinds import Kind, Saved
from .libraries import Trust, trust
from .outline import Outline

# A larger array is checked for changes instead of being copied.
MAX_ARRAY_BYTES = 128_000_000

ATOMS = {type(None), bool, int, float, complex, str, bytes, range, object, type(...)}
# These have no state of their own, though what they refer to may have.
_STATELESS = """
    classmethod classmethod_descriptor dict_items dict_keys dict_values frozenset getset_descriptor
    mappingproxy member_descriptor odict_items odict_keys odict_values property staticmethod tuple
    ContextVar NotImplementedType ParamSpec TypeAliasType TypeVar TypeVarTuple _tuplegetter
    NDArrayBacked
"""
STATELESS = set(_STATELESS.split())
INERT = {"numpy.generic", "numpy.dtype", "numpy.ufunc", "numpy._ArrayFunctionDispatcher"} | {
    "_abc._abc_data",
    "_thread.RLock",
    "builtins.code",
    "builtins.traceback",
    "builtins.PyCapsule",
    "labs_kernel.outputs.Stream",
    "re.Match",
    "re.Pattern",
}
_OF_FUNCTIONS = "__defaults__ __kwdefaults__ __code__ __doc__ __name__ __qualname__ __module__"
FUNCTION = kinds.attributes([vars(FunctionType)[name] for name in _OF_FUNCTIONS.split()])
_OF_CLASSES = "__name__ __qualname__ __bases__"
TITLE = kinds.attributes([vars(type)[name] for name in _OF_CLASSES.split()])
# Through these, code can write to a frame's memory without pandas copying it first.
RAW_DATA = {"array", "values", "writeable"}
# A library's memo is emptied, which no one can tell from never having filled it.
MEMO = Kind(lambda memo: memo.cache_info().misses, lambda memo, _: memo.cache_clear())


def fingerprint(value: object) -> object:
    """Equal only for an object in the same state. Where that cannot be told, equal to nothing."""
    if isinstance(value, io.IOBase) and getattr(value, "closed", False):
        return "closed"
    sums: list[int] = []
    try:
        data = pickle.dumps(value, 5, buffer_callback=lambda b: sums.append(zlib.crc32(b.raw())))
    except Exception:
        return object()
    return len(data), zlib.crc32(data), sums


class Walk:
    """`opaque` holds, by id, the objects that cannot be put back, each with its fingerprint.

    Subclasses say how far to go into modules, classes and functions.
    """

    def __init__(self, *, saving: bool = True) -> None:
        self.saving = saving
        self.saved: list[Saved] = []
        # Code gets a module from `sys.modules` by naming it, which is followed like an import.
        self.seen: dict[int, Any] = {id(sys.modules): None}
        self.opaque: dict[int, tuple[Any, object]] = {}
        self.figures: list[Any] = []
        self.generators: list[Any] = []
        self.words: set[str] = set()
        self.spoils = False

    def visit(self, roots: Iterable[object]) -> None:
        """Go level by level and type by type, so that large plain data is handled in bulk."""
        level = list(roots)
        while not ATOMS.issuperset(types := set(map(type, level))):
            if not ATOMS.isdisjoint(types):
                level = [each for each in level if type(each) not in ATOMS]
            groups: dict[type, list[Any]] = {}
            for key, each in zip(map(id, level), level, strict=True):
                if key not in self.seen:
                    self.seen[key] = each
                    groups.setdefault(type(each), []).append(each)
            level = list(chain.from_iterable(self._try(*group) for group in groups.items()))

    def save(self, kind: Kind, items: list[Any]) -> Iterable[object]:
        saved = Saved(kind, items)
        if self.saving:
            self.saved.append(saved)
        return saved.inside()

    def module(self, module: ModuleType) -> Iterable[object]:
        raise NotImplementedError

    def definition(self, item: Any, level: Trust) -> bool:
        """Whether to save this class or function, and go into it."""
        raise NotImplementedError

    def _try(self, cls: type, items: list[Any]) -> list[object]:
        """Objects can answer in any way to being looked at. It then takes a new interpreter."""
        try:
            return list(self._enter(cls, items))
        except Exception:
            self.spoils = True
            return []

    def _enter(self, cls: Any, items: list[Any]) -> Iterable[object]:
        if issubclass(cls, ModuleType):
            return [inner for each in items for inner in self.module(each)]
        if issubclass(cls, type):
            return [inner for each in items for inner in self._class(each)]
        if cls is FunctionType:
            return [inner for each in items for inner in self._function(each)]
        if cls is MethodType:
            return [part for each in items for part in (each.__func__, each.__self__)]
        if cls is tuple:
            return chain.from_iterable(items)
        lineage, native, kind, slots = kinds.layout(cls)
        if not INERT.isdisjoint(lineage):
            return ()
        if "pyodide.ffi.JsProxy" in lineage:
            self.spoils = True
            return ()
        if "matplotlib.artist.Artist" in lineage:
            return self._artists(items)
        if "pandas.core.generic.NDFrame" in lineage:
            return chain(self.save(kinds.FRAME, items), [cls], self._raw_data(items))
        if not lineage.isdisjoint({"pandas.Index", "pandas.core.indexes.base.Index"}):
            return self.save(kinds.INDEX, items)
        inside: list[Iterable[object]] = [[cls] if kinds.is_mutable(cls) else []]
        if cls is not native and cls.__dictoffset__:
            inside.append(self.save(kinds.INSTANCE, items))
        if slots:
            inside.append(self.save(slots, items))
        if kind:
            inside.append(self._known(kind, lineage, items))
        elif native not in ATOMS:
            inside.append(self._native(native, items))
        return chain.from_iterable(inside)

    def _known(self, kind: Kind, lineage: frozenset[str], items: list[Any]) -> Iterable[object]:
        inside: list[object] = []
        if "numpy.ndarray" in lineage:
            items, inside = self._arrays(items)
        elif kind is kinds.LEGACY:
            inside = [each._bit_generator for each in items]
        elif kind in (kinds.BITS, kinds.RANDOM):
            self.generators += items
            if kind is kinds.BITS and "spawn" in self.words:
                inside = [each.seed_seq for each in items]
        elif "collections.defaultdict" in lineage:
            inside = [each.default_factory for each in items]
        return chain(self.save(kind, items), inside)

    def _arrays(self, arrays: list[Any]) -> tuple[list[Any], list[object]]:
        """Those to copy, and the objects whose memory they share."""
        small, bases = [], []
        for each in arrays:
            owner = each if each.base is None else each.base
            if getattr(owner, "nbytes", 0) > MAX_ARRAY_BYTES and each.nbytes > MAX_ARRAY_BYTES // 8:
                self._mark_opaque(owner)
            elif self.saving:
                small.append(each)
            if "base" in self.words:
                bases.append(owner)
            elif getattr(owner, "nbytes", 0) > MAX_ARRAY_BYTES:
                self.seen[id(owner)] = owner
        return small, bases

    def _raw_data(self, frames: list[Any]) -> Iterable[object]:
        if self.words.isdisjoint(RAW_DATA):
            return ()
        self.save(kinds.LABELS, [axis for each in frames for axis in each.axes])
        return [block.values for each in frames for block in each._mgr.blocks]

    def _native(self, native: type, items: list[Any]) -> Iterable[object]:
        name = kinds.name_of(native)
        if name == "functools._lru_cache_wrapper":
            self.save(MEMO, items)
        elif name == "numpy.random._generator.Generator":
            return [each.bit_generator for each in items]
        elif name in {"builtins.builtin_function_or_method", "builtins.method-wrapper"}:
            return [inner for each in items for inner in self._built_in(each)]
        elif native.__name__.endswith(("cython_function_or_method", "fused_cython_function")):
            return ()
        elif not _is_stateless(native):
            for each in items:
                self._mark_opaque(each)
        # A generator refers to the namespace of its code, of which it can reach only a part.
        inside = gc.get_referents(*items)
        return [each for each in inside if type(each) is not dict or "__builtins__" not in each]

    def _built_in(self, function: Any) -> Iterable[object]:
        if isinstance(function.__self__, ModuleType):
            self.definition(function, trust(function.__module__))
            return ()
        return [function.__self__]

    def _artists(self, artists: list[Any]) -> Iterable[object]:
        """A figure and all that is in it count as one object."""
        for artist in artists:
            figure = artist.get_figure(root=True) or artist
            self.seen[id(figure)] = figure
            if id(figure) not in self.opaque:
                self.opaque[id(figure)] = figure, object()
                self.figures += [figure] if hasattr(figure, "savefig") else []
        return ()

    def _class(self, cls: Any) -> Iterable[object]:
        if isinstance(cls, ABCMeta) and "register" in self.words:
            self.spoils = True
        level = trust(cls.__module__)
        if not kinds.is_mutable(cls) or not self.definition(cls, level):
            return ()
        self.save(kinds.CLASS, [cls])
        members = vars(cls)
        if level is Trust.SETTLED:
            return [members[name] for name in self.words & members.keys() if name[:2] != "__"]
        if level is Trust.CELL:
            self.save(TITLE, [cls])
        return [*members.values(), *cls.__bases__, type(cls)]

    def _function(self, function: FunctionType) -> Iterable[object]:
        # A decorator's wrapper takes the `__module__` of what it wraps, so its globals decide.
        level = trust(function.__globals__.get("__name__", "__main__"))
        closure = function.__closure__ or ()
        is_settled = trust(function.__module__) is Trust.SETTLED
        # What a library makes to order, as `singledispatch` does, is data of whoever asked for it.
        is_made = level is Trust.SETTLED and (not is_settled or "<locals>" in function.__qualname__)
        if not is_made and not self.definition(function, level):
            return () if is_settled else closure
        # A script that `%run` ran has names of its own.
        own = [function.__globals__] * (level is Trust.CELL and "__file__" in function.__globals__)
        return [*self.save(FUNCTION, [function]), vars(function), *closure, *own]

    def _mark_opaque(self, value: object) -> None:
        self.seen[id(value)] = value
        if self.saving and id(value) not in self.opaque:
            self.opaque[id(value)] = value, fingerprint(value)


def _is_stateless(cls: type) -> bool:
    by_value = cls.__hash__ not in (None, object.__hash__)  # type: ignore[comparison-overlap]
    return cls.__name__ in STATELESS or by_value or "__call__" in vars(cls)


def modules_of(package: str) -> list[ModuleType]:
    inner = f"{package}."
    found = [
        each for name, each in sys.modules.items() if name == package or name.startswith(inner)
    ]
    return [each for each in found if isinstance(each, ModuleType)]


class Package(Walk):
    """All the data of a package whose state is in Python objects, and of those that it imports."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.names: set[str] = set()
        self.visit(self._whole(name))
        self.seen = {key: self.seen[key] for key in self.opaque}
        self._outline = Outline(self.saved)

    @property
    def is_current(self) -> bool:
        return not any(saved.changes().items for saved in self.suspects)

    @property
    def suspects(self) -> list[Saved]:
        """All of `saved` that has changed, and seldom much else."""
        return self._outline.suspects()

    def module(self, module: ModuleType) -> Iterable[object]:
        name = vars(module).get("__name__")
        if not self._is_ours(name):
            return ()
        self.spoils |= str(vars(module).get("__file__")).endswith(".so")
        self.save(kinds.module(lambda name: name != "__warningregistry__"), [module])
        values = [value for key, value in vars(module).items() if not key.startswith("__")]
        return chain(values, self._whole(libraries.package_of(name)))

    def definition(self, item: Any, level: Trust) -> bool:
        if not self._is_ours(item.__module__):
            return False
        if isinstance(item, FunctionType):
            defaults = [*(item.__defaults__ or ()), *(item.__kwdefaults__ or {}).values()]
            return bool(item.__closure__ or vars(item)) or not ATOMS.issuperset(map(type, defaults))
        return True

    def _is_ours(self, module: object) -> bool:
        package = libraries.package_of(module)
        is_standard = package in sys.stdlib_module_names
        return package in self.names or (trust(package) is Trust.WALKED and not is_standard)

    def _whole(self, package: str) -> list[ModuleType]:
        if package in self.names:
            return []
        self.names.add(package)
        deferred.load(package)
        return modules_of(package)
