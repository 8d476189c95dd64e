"""Make numpy's default integer act as 64-bit in a cell's code.

It follows the size of a pointer, and so has 32 bits under WebAssembly. `rewriting.py` sends calls
here. Integers that a call makes by default are widened, before it where it does arithmetic and
after it otherwise. Libraries themselves go on using numpy as it is.
"""

import builtins
import copy
import functools
import operator
import re
import sys
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any

from ..tracebacks import CALL_FRAME

LIBRARIES = {"numpy", "scipy", "pandas", "sklearn", "matplotlib", "mpl_toolkits", "seaborn"}


def _words(text: str) -> set[str]:
    return set(text.split())


# These add or multiply in the default integer, if their input is no wider.
ACCUMULATORS = _words("""
    sum prod cumsum cumprod nansum nanprod nancumsum nancumprod cumulative_sum cumulative_prod trace
""")
REDUCTIONS = _words("reduce accumulate reduceat")
# Functions that compute with their first arguments, and how many of those there are.
OPERANDS = (
    dict.fromkeys(ACCUMULATORS | REDUCTIONS | _words("diff ediff1d ptp vander matrix_power"), 1)
    | dict.fromkeys(_words("dot vdot inner outer tensordot kron cross convolve correlate"), 2)
    | dict.fromkeys(_words("polyval polymul polyadd polysub"), 2)
    | {"where": 3, "clip": 3, "einsum": 9}
)
# These make an array of each part before they join them.
JOINERS = _words("concatenate concat stack hstack vstack dstack column_stack multi_dot")
# Most functions make an array of a list. To these it means something else.
TAKE_LISTS = _words("block histogramdd bmat block_array block_diag")
# These give positions or counts, which have the default type whatever the input has.
POSITIONS = _words("""
    argmax argmin argsort argpartition argwhere nanargmax nanargmin nonzero flatnonzero bincount
    searchsorted digitize count_nonzero lexsort histogram unravel_index ravel_multi_index
""")
# These give what was stored, or a type that is 32-bit everywhere.
AS_STORED = _words("load frombuffer fromfile frexp memmap view item from_dlpack")
# Those of pandas that give positions or counts.
PANDAS_COUNTS = ACCUMULATORS | POSITIONS | _words("factorize get_indexer cut qcut")
TAKE_TYPES = _words("astype dtype view iinfo issubdtype result_type can_cast promote_types")
WIDE_NAMES = dict.fromkeys(["int", "int_", "intp", "long", "l"], "int64")
WIDE_NAMES |= dict.fromkeys(["uint", "uintp", "ulong", "L"], "uint64")
NARROW_NAME = re.compile(r"u?int(32|c)|[<>=]?([iu]4|[iI])")
REFUSED = re.compile(r"int64.*int32|int32.*int64|dtype mismatch, expected.*got 'long long'", re.S)

np: Any = None


def adapt(numpy: Any) -> None:
    global np
    np = numpy
    # An array's repr leaves out its type if that is the default.
    numpy._core.arrayprint._typelessdata[:] = [np.int64, np.float64, np.complex128, np.bool]


def install() -> None:
    helpers = {"": wide, "_type": _type, "_result": _widened, "_dtype": _dtype}
    vars(builtins).update({f"__wide{name}__": helper for name, helper in helpers.items()})


def wide(callee: Any) -> Any:
    kind = type(callee)
    if kind is MethodType:
        module = type(callee.__self__).__module__
    elif kind is BuiltinFunctionType:
        module = callee.__module__ or type(callee.__self__).__module__
    elif kind is FunctionType or isinstance(callee, type) or kind.__name__.startswith("cython_f"):
        module = callee.__module__
    else:
        module = kind.__module__
    library = _library(module)
    return functools.partial(_call, callee, library) if library and callable(callee) else callee


@functools.cache
def _library(module: object) -> str:
    package = str(module).partition(".")[0]
    return package if package in LIBRARIES else ""


@functools.lru_cache(maxsize=2000)
def _from_line(filename: str, line: int) -> Callable[..., Any]:
    """Makes a call as if from that line, which is where a warning will say that it arose."""
    code = (lambda callee, values, options: callee(*values, **options)).__code__
    code = code.replace(co_filename=filename, co_firstlineno=line, co_name=CALL_FRAME)
    return FunctionType(code, vars(sys.modules["__main__"]))


def _call(callee: Any, library: str, /, *given: Any, **options: Any) -> Any:
    frame = sys._getframe(1)
    call = _from_line(frame.f_code.co_filename, frame.f_lineno)
    if type(callee) is np.ufunc and not options and all(isinstance(each, float) for each in given):
        return call(callee, given, options)
    name, owner = getattr(callee, "__name__", ""), getattr(callee, "__self__", None)
    values = list(given)
    if library != "matplotlib":
        takes_type = name in TAKE_TYPES
        values = [_dtype(each) if each is int or takes_type else each for each in given]
        options |= {key: _dtype(options[key]) for key in options.keys() & {"dtype", "otypes"}}
    if library == "numpy":
        _widen_inputs(callee, name, owner, values, options)
    if type(callee) is np.vectorize and callee.pyfunc and callee.otypes is None:
        callee = _with_wide_outputs(callee)
        if not callee.excluded:
            values = [np.int64(each) if fits(each) else _as_integers(each) for each in values]
    elif _takes_arrays(callee, library, name):
        count = 1 if library == "numpy" else len(values)
        values[:count] = map(_as_integers, values[:count])
    try:
        result = call(callee, values, options)
    except (TypeError, ValueError) as error:
        if not REFUSED.search(str(error)):
            raise
        result = _narrowly(call, callee, values, options, error)
    if library == "pandas" and name in PANDAS_COUNTS:
        return _widened_columns(result)
    if library == "sklearn" and name == "split" and type(result) is GeneratorType:
        return (_widened(each) for each in result)
    if library not in {"numpy", "scipy", "sklearn"} or name in AS_STORED or "out" in options:
        return result
    widened = _widened(result)
    if widened is result or name in POSITIONS or (name == "where" and len(given) == 1):
        return widened
    if not any(map(_is_narrow, [callee, owner, *given, *options.values()])):
        return widened
    return (result[0], *widened[1:]) if name == "unique" and type(result) is tuple else result


def _widen_inputs(
    callee: Any, name: str, owner: Any, values: list[Any], options: dict[str, Any]
) -> None:
    if name in JOINERS and values and type(values[0]) in (list, tuple):
        values[0] = list(map(as_part, values[0]))
    elif name == "append":
        values[:2] = map(as_part, values[:2])
    elif name == "diff":
        options |= {key: as_part(options[key]) for key in options.keys() & {"prepend", "append"}}
    is_method = isinstance(owner, np.ndarray | np.generic)
    count = callee.nin if type(callee) is np.ufunc else max(0, OPERANDS.get(name, 0) - is_method)
    operands = values[:count] = [as_wide_array(each) for each in values[:count]]
    # A Python integer takes the type of the array beside it, and the default type if there is none.
    deciding = operands[1:] if name == "where" else [owner] * is_method + operands
    if all(isinstance(each, int) or _kind(each) == "b" for each in deciding):
        values[:count] = [np.int64(each) if fits(each) else each for each in operands]
    sums = name in ACCUMULATORS or (
        name in REDUCTIONS and (owner is np.add or owner is np.multiply)
    )
    unasked = options.get("dtype") is None and options.get("out") is None
    if sums and unasked and len(values) + is_method <= 2 + (name == "trace"):
        kind = _kind(owner if is_method else values[0] if values else None)
        if kind in {"b", "i", "u"}:
            options["dtype"] = np.uint64 if kind == "u" else np.int64
    elif name == "randint" and unasked and len(values) < 4:
        options["dtype"] = int if _is_one_small_draw(values, options) else np.int64


def _takes_arrays(callee: Any, library: str, name: str) -> bool:
    """Whether this would make arrays of the lists that it is given."""
    if library == "numpy":
        takes = type(callee) is type(np.mean) or callee in (np.poly1d, np.ndenumerate)
    else:
        takes = library == "scipy" or (library == "sklearn" and name.startswith("fit"))
    return takes and name not in TAKE_LISTS


def _with_wide_outputs(vectorized: Any) -> Any:
    """It takes the type of all its results from the first."""
    function, wide = vectorized.pyfunc, copy.copy(vectorized)

    def giving(*given: Any, **named: Any) -> Any:
        result = function(*given, **named)
        return np.int64(result) if fits(result) else result

    wide.pyfunc = giving
    return wide


def _is_one_small_draw(values: list[Any], options: dict[str, Any]) -> bool:
    bounds = [*values[:2], *(options[key] for key in options.keys() & {"low", "high"})]
    small = all(type(each) is int and abs(each) < 2**31 for each in bounds)
    return small and len(values) < 3 and options.get("size") is None


def _kind(value: Any) -> str:
    return str(getattr(getattr(value, "dtype", None), "kind", ""))


def fits(value: object) -> bool:
    return type(value) is int and -(2**63) <= value < 2**63


def as_part(value: Any) -> Any:
    return np.int64(value) if fits(value) else as_wide_array(value)


def _as_integers(value: Any) -> Any:
    """A list of Python's integers as an array, and anything else as it is."""
    first = value
    while type(first) in (list, range) and first:
        first = first[0]
    if first is value or type(first) is not int:
        return value
    array = as_wide_array(value)
    return array if _kind(array) == "i" else value


def as_wide_array(value: Any) -> Any:
    if type(value) not in (list, tuple, range):
        return value
    try:
        array = np.asarray(value)
    except ValueError:
        return value
    return array if _is_narrow(value) else _widened(array)


def _is_narrow(value: Any) -> bool:
    """Whether this holds, or asks for, 32-bit integers."""
    if type(value) in (list, tuple):
        return not {int, float}.issuperset(map(type, value)) and any(map(_is_narrow, value))
    if isinstance(value, str):
        return bool(NARROW_NAME.fullmatch(value))
    if isinstance(value, type):
        value = (
            np.dtype(value)
            if issubclass(value, np.generic) and value.__name__[-1] in "2c"
            else None
        )
    elif type(value).__name__ == "DataFrame":
        return any(map(_is_narrow, value.dtypes))
    dtype = value if isinstance(value, np.dtype) else getattr(value, "dtype", None)
    return isinstance(dtype, np.dtype) and dtype.kind in "iu" and dtype.itemsize == 4


def _widened(value: Any) -> Any:
    if type(value) is list or isinstance(value, tuple):
        if len(value) > 64 or all(map(operator.is_, parts := list(map(_widened, value)), value)):
            return value
        if type(value) is list:
            return parts
        # scipy's results are tuples with further fields, and have no common constructor.
        kind: Any = type(value)
        wider = tuple.__new__(kind, parts)
        getattr(wider, "__dict__", {}).update(getattr(value, "__dict__", {}))
        return wider
    if type(value).__name__ == "Bunch":
        return type(value)(**{key: _widened(each) for key, each in value.items()})
    if np and isinstance(value, np.ndarray | np.generic) and _is_narrow(value.dtype):
        return value.astype(np.int64 if value.dtype.kind == "i" else np.uint64)
    return value


def _widened_columns(value: Any) -> Any:
    if type(value).__name__ == "DataFrame":
        return value.astype({key: np.int64 for key, each in value.dtypes.items() if each == "i4"})
    is_column = type(value).__name__ == "Series"
    return value.astype(np.int64) if is_column and value.dtype == "i4" else _widened(value)


def _narrowed(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_narrowed, value))
    if _kind(value) == "i" and value.dtype.itemsize == 8:
        narrow = value.astype(np.int32)
        return narrow if (narrow == value).all() else value
    return value


def _narrowly(
    call: Callable[..., Any],
    callee: Any,
    values: list[Any],
    options: dict[str, Any],
    error: Exception,
) -> Any:
    """Indices and counts must be 32-bit. The first argument goes last, as it may be written to."""
    options = {key: each if key == "out" else _narrowed(each) for key, each in options.items()}
    for kept in (1, 0):
        try:
            return call(callee, [*values[:kept], *map(_narrowed, values[kept:])], options)
        except (TypeError, ValueError) as again:
            if not REFUSED.search(str(again)):
                raise again from None
    raise error


def _dtype(value: Any) -> Any:
    if type(value) is dict:
        return {key: _dtype(each) for key, each in value.items()}
    if type(value) in (list, tuple):
        return type(value)(each if isinstance(each, str) else _dtype(each) for each in value)
    if value is int and np:
        return np.int64
    return WIDE_NAMES.get(value, value) if type(value) is str else value


def _type(owner: object, name: str) -> Any:
    return getattr(
        owner, WIDE_NAMES[name] if isinstance(owner, ModuleType) and owner is np else name
    )
