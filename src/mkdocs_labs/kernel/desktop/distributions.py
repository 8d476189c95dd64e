"""Give scipy's distributions 64-bit parameters.

Their formulas multiply whole numbers as they come. With 32 bits, the variance of `beta(700, 600)`
is negative.
"""

import functools
from collections.abc import Callable
from typing import Any

from .widths import as_part


def adapt(infrastructure: Any) -> None:
    """Every method passes its parameters through a parser that is made for each distribution."""
    attach = infrastructure.rv_generic._attach_argparser_methods

    def attach_wide(self: Any) -> None:
        attach(self)
        # Not that of `rvs`: numpy's older generator takes 32-bit counts alone.
        for name in ("_parse_args", "_parse_args_stats"):
            setattr(self, name, functools.partial(_parse, getattr(self, name)))

    infrastructure.rv_generic._attach_argparser_methods = attach_wide


def _parse(parser: Callable[..., Any], /, *given: Any, **named: Any) -> tuple[Any, ...]:
    shapes, loc, scale, *more = parser(*given, **named)
    return tuple(map(as_part, shapes)), as_part(loc), as_part(scale), *more
