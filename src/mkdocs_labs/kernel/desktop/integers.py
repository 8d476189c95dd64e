"""Make numpy's default integer act as 64-bit in a cell's code.

It follows the size of a pointer, and so has 32 bits under WebAssembly. `rewriting.py` sends calls
here. Integers that a call makes by default are widened, before it where it does arithmetic and
after it otherwise. Libraries themselves go on using numpy as it is.
"""

import builtins
import copy
import functools
import re
import sys
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any

from ..tracebacks import CALL_FRAME
from . import widths
from .widths import (
    as_integers,
    as_part,
    as_scalar,
    as_wide_array,
    is_narrow,
    kind_of,
    narrowed,
    widened,
    widened_columns,
)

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
# numpy's functions make an array of their first argument, as do these classes and parts of scipy.
CONVERTERS = _words("poly1d ndenumerate")
SCIPY_SUMS = ("scipy.stats", "scipy.signal", "scipy.special", "scipy.linalg")
# To these, a list means something else.
TAKE_LISTS = _words("block histogramdd binned_statistic_dd result_type")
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
REFUSED = re.compile(r"int64.*int32|int32.*int64|dtype mismatch, expected.*got 'long long'", re.S)

np: Any = None


def adapt(numpy: Any) -> None:
    global np
    np = widths.np = numpy
    # An array's repr leaves out its type if that is the default.
    numpy._core.arrayprint._typelessdata[:] = [np.int64, np.float64, np.complex128, np.bool]


def install() -> None:
    helpers = {"": wide, "_type": _type, "_result": widened, "_dtype": _dtype}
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
    is_theirs = _library(module) and callable(callee)
    return functools.partial(_call, callee, module) if is_theirs else callee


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


def _call(callee: Any, module: str, /, *given: Any, **options: Any) -> Any:
    frame = sys._getframe(1)
    call = _from_line(frame.f_code.co_filename, frame.f_lineno)
    if type(callee) is np.ufunc and not options and all(isinstance(each, float) for each in given):
        return call(callee, given, options)
    name, owner = getattr(callee, "__name__", ""), getattr(callee, "__self__", None)
    library, values = _library(module), list(given)
    if library != "matplotlib":
        takes_type = name in TAKE_TYPES
        values = [_dtype(each) if each is int or takes_type else each for each in given]
        options |= {key: _dtype(options[key]) for key in options.keys() & {"dtype", "otypes"}}
    if library == "numpy":
        _widen_inputs(callee, name, owner, values, options)
    if type(callee) is np.vectorize and callee.pyfunc and callee.otypes is None:
        callee = _with_wide_outputs(callee)
        if not callee.excluded:
            values = [as_scalar(as_integers(each)) for each in values]
    elif name not in TAKE_LISTS:
        _widen_lists(callee, module, name, values, options)
    try:
        result = call(callee, values, options)
    except (TypeError, ValueError) as error:
        if not REFUSED.search(str(error)):
            raise
        result = _narrowly(call, callee, values, options, error)
    if library == "pandas" and name in PANDAS_COUNTS:
        return widened_columns(result)
    if library == "sklearn" and name == "split" and type(result) is GeneratorType:
        return (widened(each) for each in result)
    if library not in {"numpy", "scipy", "sklearn"} or name in AS_STORED or "out" in options:
        return result
    wider = widened(result)
    if wider is result or name in POSITIONS or (name == "where" and len(given) == 1):
        return wider
    if not any(map(is_narrow, [callee, owner, *given, *options.values()])):
        return wider
    return (result[0], *wider[1:]) if name == "unique" and type(result) is tuple else result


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
    if all(isinstance(each, int) or kind_of(each) == "b" for each in deciding):
        values[:count] = map(as_scalar, operands)
    sums = name in ACCUMULATORS or (
        name in REDUCTIONS and (owner is np.add or owner is np.multiply)
    )
    unasked = options.get("dtype") is None and options.get("out") is None
    if sums and unasked and len(values) + is_method <= 2 + (name == "trace"):
        kind = kind_of(owner if is_method else values[0] if values else None)
        if kind in {"b", "i", "u"}:
            options["dtype"] = np.uint64 if kind == "u" else np.int64
    elif name == "randint" and unasked and len(values) < 4:
        options["dtype"] = int if _is_one_small_draw(values, options) else np.int64


def _widen_lists(
    callee: Any, module: str, name: str, values: list[Any], options: dict[str, Any]
) -> None:
    """Make arrays of the data. Other arguments may have to stay lists or tuples."""
    is_fitted = module.startswith("sklearn") and name.startswith("fit")
    if is_fitted or module == "scipy.stats._multivariate":
        count, keys = len(values), options.keys() - {"size"}
    elif type(callee) is type(np.mean) or name in CONVERTERS or module.startswith(SCIPY_SUMS):
        count, keys = 1, options.keys() & {"a", "weights"}
    else:
        return
    values[:count] = map(as_integers, values[:count])
    options |= {key: as_integers(options[key]) for key in keys}


def _with_wide_outputs(vectorized: Any) -> Any:
    """It takes the type of all its results from the first."""
    function, wide = vectorized.pyfunc, copy.copy(vectorized)
    wide.pyfunc = lambda *given, **named: as_scalar(function(*given, **named))
    return wide


def _is_one_small_draw(values: list[Any], options: dict[str, Any]) -> bool:
    bounds = [*values[:2], *(options[key] for key in options.keys() & {"low", "high"})]
    small = all(type(each) is int and abs(each) < 2**31 for each in bounds)
    return small and len(values) < 3 and options.get("size") is None


def _narrowly(
    call: Callable[..., Any],
    callee: Any,
    values: list[Any],
    options: dict[str, Any],
    error: Exception,
) -> Any:
    """Indices and counts must be 32-bit. The first argument goes last, as it may be written to."""
    options = {key: each if key == "out" else narrowed(each) for key, each in options.items()}
    for kept in (1, 0):
        try:
            return call(callee, [*values[:kept], *map(narrowed, values[kept:])], options)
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
