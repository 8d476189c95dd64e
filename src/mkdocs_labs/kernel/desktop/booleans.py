"""numpy's booleans, met by Python's integers, give the default integer. Make that 64-bit too."""

import builtins
import itertools
import operator
from typing import Any

from . import integers, widths
from .widths import as_wide_array

PLAIN = frozenset([int, float, bool])


def install() -> None:
    helpers = {"pair": _pair, "added": _beside, "sum": _summing}
    helpers |= {name: vars(operator)[name] for name in ("add", "sub", "mul", "pow", "lshift")}
    vars(builtins).update({f"__wide_{name}__": helper for name, helper in helpers.items()})


def _pair(left: Any, right: Any) -> tuple[Any, Any]:
    """The operands of an operator."""
    return _beside(right, left), _beside(left, right)


def _beside(other: Any, value: Any) -> Any:
    """`value`, made wide if it and `other` would give the default integer."""
    if type(value) in PLAIN:
        return value
    if type(other) is int and _is_boolean(value):
        return value.astype("int64")
    # Beside one of numpy's scalars, a list is repeated.
    if type(value) in (list, range) and _is_boolean(other) and other.ndim:
        return as_wide_array(value)
    return value


def _summing(callee: Any) -> Any:
    """What to call in place of whatever a cell names `sum`."""
    return _sum if callee is sum and widths.np else integers.wide(callee)


def _sum(*given: Any, **named: Any) -> Any:
    if len(given) in (1, 2):
        for first in (rest := iter(given[0])):
            if type(first) not in PLAIN:
                first = _beside(given[1] if given[1:] else named.get("start", 0), first)
            return sum(itertools.chain((first,), rest), *given[1:], **named)
        given = rest, *given[1:]
    return sum(*given, **named)


def _is_boolean(value: Any) -> bool:
    np = widths.np
    if not np or type(value) in PLAIN:
        return False
    if isinstance(value, np.ndarray | np.bool):
        return bool(value.dtype == bool)
    is_pandas = type(value).__module__.partition(".")[0] == "pandas"
    return is_pandas and bool(np.all(getattr(value, "dtypes", "") == np.dtype(bool)))
