"""The kinds of object whose state can be read and put back exactly, each in place."""

import array
import functools
import random
import struct
import sys
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from itertools import chain
from operator import eq, is_
from types import CellType, MemberDescriptorType, ModuleType
from typing import Any, NamedTuple

MISSING = object()
HEAP_TYPE, IMMUTABLE_TYPE = 1 << 9, 1 << 8
# A Mersenne Twister is this many 32-bit words, and then the place of the next one to use.
TWISTER_WORDS = 624
TWISTER_BYTES = 4 * (TWISTER_WORDS + 1)


class Kind(NamedTuple):
    """`inside` gives the objects that a state holds."""

    read: Callable[[Any], Any]
    write: Callable[[Any, Any], object]
    same: Callable[[Any, Any], bool] = eq
    inside: Callable[[Any], Iterable[object]] | None = None


class Saved:
    """Some objects of one kind, as they were."""

    def __init__(self, kind: Kind, items: list[Any], states: list[Any] | None = None) -> None:
        self.kind, self.items = kind, items
        self.states = list(map(kind.read, items)) if states is None else states

    def changes(self) -> "Saved":
        """The part of this that is no longer so."""
        read, _, same, _ = self.kind
        pairs = zip(self.items, self.states, strict=True)
        changed = [(item, state) for item, state in pairs if not same(read(item), state)]
        return Saved(self.kind, [item for item, _ in changed], [state for _, state in changed])

    def restore(self) -> None:
        changed = self.changes()
        for item, state in zip(changed.items, changed.states, strict=True):
            self.kind.write(item, state)

    def inside(self) -> Iterable[object]:
        return chain.from_iterable(map(self.kind.inside, self.states)) if self.kind.inside else ()


def identical(one: Any, other: Any) -> bool:
    return len(one) == len(other) and all(map(is_, one, other))


def _same_items(one: dict[Any, Any], other: dict[Any, Any]) -> bool:
    return identical(one.values(), other.values()) and all(map(is_, one, other))


def _keys_and_values(state: dict[Any, Any]) -> Iterable[object]:
    return chain(state, state.values())


def _refill(base: Any, fill: str) -> Callable[[Any, Any], None]:
    # The container may be that of the built-in names, so none can be used while it is empty.
    add = getattr(base, fill)

    def write(container: Any, state: Any) -> None:
        base.clear(container)
        add(container, state)

    return write


def _refill_ordered(mapping: Any, state: dict[Any, Any]) -> None:
    OrderedDict.clear(mapping)
    for key, value in state.items():
        OrderedDict.__setitem__(mapping, key, value)


def _sequence(base: Any) -> Kind:
    return Kind(lambda items: list(base.__iter__(items)), _refill(base, "extend"), identical, iter)


def _cell_contents(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return MISSING


def _fill_cell(cell: CellType, value: object) -> None:
    cell.cell_contents = value
    if value is MISSING:
        del cell.cell_contents


def attributes(descriptors: list[Any]) -> Kind:
    """Slots, and other attributes that are kept outside an object's `__dict__`."""

    def get(descriptor: Any, item: object) -> object:
        try:
            return descriptor.__get__(item)
        except AttributeError:
            return MISSING

    def write(item: object, state: list[object]) -> None:
        for descriptor, value in zip(descriptors, state, strict=True):
            if get(descriptor, item) is value:
                continue
            descriptor.__delete__(item) if value is MISSING else descriptor.__set__(item, value)

    return Kind(lambda item: [get(each, item) for each in descriptors], write, identical, iter)


def _read_instance(item: object) -> tuple[type, dict[str, Any]]:
    return type(item), object.__getattribute__(item, "__dict__")


def _write_instance(item: object, state: tuple[type, dict[str, Any]]) -> None:
    object.__setattr__(item, "__class__", state[0])
    object.__setattr__(item, "__dict__", state[1])


def _write_class(cls: type, state: dict[str, Any]) -> None:
    for name in vars(cls).keys() - state.keys():
        type.__delattr__(cls, name)
    for name, value in state.items():
        if vars(cls).get(name, MISSING) is not value:
            type.__setattr__(cls, name, value)


def module(is_wanted: Callable[[str], bool]) -> Kind:
    """A module's names. Submodules that were imported since stay, as they do in `sys.modules`."""

    def differences(now: dict[str, Any], then: dict[str, Any]) -> list[str]:
        if _same_items(now, then):
            return []
        return [
            name
            for name in now.keys() | then.keys()
            if now.get(name, MISSING) is not then.get(name, MISSING)
            and is_wanted(name)
            and (name in then or f"{now.get('__name__')}.{name}" not in sys.modules)
        ]

    def write(item: ModuleType, state: dict[str, Any]) -> None:
        for name in differences(vars(item), state):
            vars(item)[name] = state.get(name)
            if name not in state:
                del vars(item)[name]

    return Kind(lambda item: vars(item).copy(), write, lambda now, then: not differences(now, then))


def registry(names: set[str]) -> Kind:
    """Some entries of `sys.modules`. A module that has been imported since stays."""

    def read(modules: dict[str, Any]) -> dict[str, Any]:
        return {name: modules[name] for name in sorted(names) if name in modules}

    def write(modules: dict[str, Any], state: dict[str, Any]) -> None:
        for name, value in read(modules).items():
            if getattr(getattr(value, "__spec__", None), "name", None) != name:
                del modules[name]
        modules.update(state)

    return Kind(read, write, _same_items)


# A copy, whether it may be written to, and its fields' names, which the copy shares with it.
ArrayState = tuple[Any, bool, tuple[str, ...] | None]


def _read_array(item: Any) -> ArrayState:
    plain = sys.modules["numpy"].asarray(item)
    return plain.copy("K"), item.flags.writeable, item.dtype.names


def _same_array(one: ArrayState, other: ArrayState) -> bool:
    now, then = one[0], other[0]
    alike = (now.shape, now.dtype, one[1:]) == (then.shape, then.dtype, other[1:])
    return bool(alike and now.tobytes("A") == then.tobytes("A"))


def _write_array(item: Any, state: ArrayState) -> None:
    saved, writeable, names = state
    if names:
        saved.dtype.names = names
    if item.dtype != saved.dtype:
        item.dtype = saved.dtype
    if item.shape != saved.shape:
        item.shape = saved.shape
    if writeable or item.flags.writeable:
        item.flags.writeable = True
        sys.modules["numpy"].asarray(item)[...] = saved
        item.flags.writeable = writeable


def _objects_in(values: Any) -> Iterable[object]:
    return values.ravel().tolist() if getattr(values.dtype, "hasobject", False) else ()


def _write_frame(frame: Any, state: tuple[dict[str, Any], Any]) -> None:
    own, saved = state
    _refill(dict, "update")(vars(frame), own | vars(saved.copy(deep=False)))


def _same_frame(*states: tuple[dict[str, Any], Any]) -> bool:
    # pandas copies on write, so columns that still share their memory have not been changed.
    def parts(frame: Any) -> list[object]:
        arrays = [getattr(each.values, "_ndarray", each.values) for each in frame._mgr.blocks]
        places = [getattr(each, "__array_interface__", None) or object() for each in arrays]
        return [places, frame.attrs, [axis.names for axis in frame.axes]]

    (own, now), (old, then) = states
    same_axes = all(one.is_(other) for one, other in zip(now.axes, then.axes, strict=True))
    return _same_items(own, old) and same_axes and parts(now) == parts(then)


def _write_labels(index: Any, saved: Any) -> None:
    index._data[:] = saved._data
    index._reset_cache()


def comparable(state: Any) -> object:
    """A generator's state, whose arrays `==` would compare item by item."""
    if isinstance(state, dict):
        return [comparable(each) for each in state.values()]
    if isinstance(state, tuple):
        return [comparable(each) for each in state]
    return state.tobytes() if hasattr(state, "tobytes") else state


def _same_state(one: object, other: object) -> bool:
    return comparable(one) == comparable(other)


def is_numpy_twister(bits: object) -> bool:
    return name_of(type(bits)) == "numpy.random._mt19937.MT19937"


def _read_bits(bits: Any) -> tuple[Any, Any]:
    """numpy would read out its twister word by word, which takes longer than many a cell."""
    if not is_numpy_twister(bits):
        return bits.__getstate__()  # type: ignore[no-any-return]
    return sys.modules["ctypes"].string_at(bits.ctypes.state_address, TWISTER_BYTES), bits.seed_seq


def _write_bits(bits: Any, state: tuple[Any, Any]) -> None:
    if not is_numpy_twister(bits):
        bits.__setstate__(state)
        return
    memory, seeds = state
    sys.modules["ctypes"].memmove(bits.ctypes.state_address, memory, TWISTER_BYTES)
    if bits.seed_seq is not seeds:
        bits.__setstate__((bits.state, seeds))


def _write_context(context: Any, state: dict[str, Any]) -> None:
    for name, value in state.items():
        setattr(context, name, value)


def _read_context(context: Any) -> dict[str, Any]:
    limits = ("prec", "rounding", "Emin", "Emax", "capitals", "clamp")
    signals = {name: dict(getattr(context, name)) for name in ("flags", "traps")}
    return {name: getattr(context, name) for name in limits} | signals


DICT = Kind(
    lambda item: dict(dict.items(item)), _refill(dict, "update"), _same_items, _keys_and_values
)
SET = Kind(lambda items: list(set.__iter__(items)), _refill(set, "update"), identical, iter)
LOCK = Kind(
    lambda lock: lock.locked(), lambda lock, held: lock.acquire() if held else lock.release()
)
INSTANCE = Kind(_read_instance, _write_instance, identical, iter)
CLASS = Kind(lambda cls: vars(cls).copy(), _write_class, _same_items)
TWISTER: Any = random.Random.__base__
RANDOM = Kind(TWISTER.getstate, TWISTER.setstate)
BITS = Kind(_read_bits, _write_bits, _same_state)
LEGACY = Kind(lambda rng: rng.get_state(legacy=False), lambda rng, s: rng.set_state(s), _same_state)
FRAME = Kind(
    lambda frame: (vars(frame).copy(), frame.copy(deep=False)),
    _write_frame,
    _same_frame,
    lambda state: [each for block in state[1]._mgr.blocks for each in _objects_in(block.values)],
)
INDEX = Kind(lambda index: list(index.names), lambda index, names: index._set_names(names))
LABELS = Kind(
    lambda index: index.copy(deep=True), _write_labels, lambda now, then: now.equals(then)
)

BUILT_IN: dict[type, Kind] = {
    list: Kind(list.copy, _refill(list, "extend"), identical, iter),
    dict: DICT,
    OrderedDict: DICT._replace(
        read=lambda item: dict(OrderedDict.items(item)), write=_refill_ordered
    ),
    set: SET,
    deque: _sequence(deque),
    # An array that shares its memory forbids emptying it first.
    bytearray: Kind(bytes, lambda item, state: bytearray.__setitem__(item, slice(None), state)),
    array.array: Kind(array.array.tobytes, _refill(array.array, "frombytes")),
    CellType: Kind(_cell_contents, _fill_cell, is_, lambda value: [value]),
    TWISTER: RANDOM,
}
# By name, since their modules may never be imported.
NAMED: dict[str, Kind] = {
    "_thread.lock": LOCK,
    "collections.defaultdict": DICT,
    "decimal.Context": Kind(_read_context, _write_context),
    "numpy.ndarray": Kind(_read_array, _write_array, _same_array, lambda s: _objects_in(s[0])),
    "numpy.random.bit_generator.BitGenerator": BITS,
    "numpy.random.mtrand.RandomState": LEGACY,
}


def name_of(cls: type) -> str:
    return f"{cls.__module__}.{cls.__name__}"


def is_mutable(cls: type) -> bool:
    return cls.__flags__ & (HEAP_TYPE | IMMUTABLE_TYPE) == HEAP_TYPE


class Layout(NamedTuple):
    """Where the instances of a class keep their state.

    `native` is its nearest base that is not written in Python, and `kind` is that one's, if known.
    """

    lineage: frozenset[str]
    native: type
    kind: Kind | None
    slots: Kind | None


def _pointers(cls: type) -> int:
    """The size of an instance, without its `__dict__` and its weak references."""
    words = cls.__basicsize__ // struct.calcsize("P")
    return words - (cls.__dictoffset__ > 0) - (cls.__weakrefoffset__ > 0)


@functools.lru_cache(maxsize=2000)
def layout(cls: type) -> Layout:
    slots: list[Any] = []
    native = cls
    while native.__base__ and is_mutable(native) and native.__name__ != "pybind11_object":
        own = [each for each in vars(native).values() if type(each) is MemberDescriptorType]
        if _pointers(native) - _pointers(native.__base__) > len(own):
            break
        slots += own
        native = native.__base__
    kinds = (BUILT_IN.get(each) or NAMED.get(name_of(each)) for each in native.__mro__)
    if native is cls and cls is dict:
        return Layout(frozenset(), dict, DICT._replace(read=dict.copy), None)
    return Layout(
        frozenset(map(name_of, cls.__mro__)),
        native,
        next(filter(None, kinds), None),
        attributes(slots) if slots else None,
    )
