"""Rewrite a cell's syntax so that numpy's part passes through `integers.py` or `booleans.py`.

Only callees and operands are wrapped, so `super()`, `locals()` and tracebacks are as they were.
Loops of plain Python keep their speed, as calls that cannot be numpy's are left alone.
"""

import ast
import builtins
import sys
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

# These give floats or sizes or draw, whatever their arguments, or read their caller's names.
_UNAFFECTED = """
    allclose beta cdf cos eval exp exponential gamma isclose legend log log10 log1p log2 logpdf mean
    ndim normal pdf query random resize set shape sin sqrt standard_normal std tanh uniform
"""
UNAFFECTED = set(_UNAFFECTED.split())
PLAIN_METHODS = {name for cls in (list, dict, set, str) for name in vars(cls)} | {"popleft"}
DEFAULT_TYPES = {"int_", "intp", "long", "uint", "uintp", "ulong"}
GRIDS = {"mgrid", "ogrid", "r_", "c_"}
TAKE_FUNCTIONS = {"map", "reduce", "starmap", "accumulate", "partial", "apply_along_axis"}
OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift"}
REPEATED = (ast.For, ast.While, ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
REPEATED += (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)  # type: ignore[assignment]


def plain_names(
    statements: list[ast.stmt], binds: frozenset[str], names: dict[str, Any]
) -> set[str]:
    """The names that stand for functions, classes and modules that are not numpy's."""
    if "*" in binds:
        return set()
    plain = {name for name, value in names.items() if _is_plain(value)}
    plain = (plain | (vars(builtins).keys() - names.keys())) - binds
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            plain.add(node.name)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                if _is_standard(getattr(node, "module", alias.name)):
                    plain.add(alias.asname or alias.name)
        elif isinstance(node, ast.Assign):
            plain -= {each.id for each in node.targets if isinstance(each, ast.Name)}
    return plain


def _is_standard(module: object) -> bool:
    return module == "__main__" or str(module).partition(".")[0] in sys.stdlib_module_names


def _is_plain(value: object) -> bool:
    if type(value) is ModuleType:
        return _is_standard(value.__name__)
    return type(value) in (FunctionType, BuiltinFunctionType, type) and _is_standard(
        value.__module__
    )


def rewrite(statement: ast.stmt, plain: frozenset[str]) -> ast.stmt:
    """A rewritten copy. The statement itself is not changed."""
    nodes = list(ast.walk(statement))
    own = {each.arg for each in nodes if isinstance(each, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    masks = {
        target.id
        for each in nodes
        if isinstance(each, ast.Assign) and _is_mask(each.value, set())
        for target in each.targets
        if isinstance(target, ast.Name)
    }
    return _Rewriter((plain - own) | {"self"}, masks).copy(statement, False)  # type: ignore[no-any-return]


def _is_mask(node: ast.AST, masks: set[str]) -> bool:
    """Whether this looks like an array of booleans."""
    if isinstance(node, ast.BinOp):
        return isinstance(node.op, ast.BitAnd | ast.BitOr) and _is_mask(node.left, masks)
    if isinstance(node, ast.Subscript):
        return _is_mask(node.value, masks)
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.op, ast.Invert)
    return isinstance(node, ast.Compare) or (isinstance(node, ast.Name) and node.id in masks)


def _splits_data(name: str, arguments: list[ast.expr]) -> bool:
    """As in scikit-learn's `folds.split(X)`, and not `line.split(",")`."""
    return name == "split" and bool(arguments) and not isinstance(arguments[0], ast.Constant)


def _call(helper: str, at: ast.AST, *arguments: ast.expr) -> ast.Call:
    name = ast.copy_location(ast.Name(f"__{helper}__", ast.Load()), at)
    return ast.copy_location(ast.Call(name, list(arguments), []), at)


class _Rewriter:
    def __init__(self, plain: frozenset[str], masks: set[str]) -> None:
        self.plain, self.masks = plain, masks

    def copy(self, node: Any, repeated: bool) -> Any:
        if isinstance(node, list):
            return [self.copy(each, repeated) for each in node]
        if not isinstance(node, ast.AST) or isinstance(node, ast.Name | ast.Constant | ast.pattern):
            return node
        if not node._fields:
            return node
        repeated = repeated or isinstance(node, REPEATED)
        # Annotations can be read back as text.
        fields = {
            name: value if name in {"annotation", "returns"} else self.copy(value, repeated)
            for name, value in ast.iter_fields(node)
        }
        return self._wrapped(ast.copy_location(type(node)(**fields), node), repeated)

    def _wrapped(self, node: ast.AST, repeated: bool) -> ast.AST:
        match node:
            case ast.Call(callee, arguments):
                name = getattr(callee, "id", getattr(callee, "attr", ""))
                if name in TAKE_FUNCTIONS and arguments and isinstance(arguments[0], ast.Attribute):
                    arguments[0] = _call("wide", arguments[0], arguments[0])
                if isinstance(callee, ast.Name) and name == "sum":
                    node.func = _call("wide_sum", callee, callee)
                elif self._may_be_numpys(callee) or _splits_data(name, arguments):
                    node.func = _call("wide", callee, callee)
            case ast.Attribute(ast.Name() as owner, name, ast.Load()) if name in DEFAULT_TYPES:
                text = ast.copy_location(ast.Constant(name), node)
                return _call("wide_type", node, owner, text)
            case ast.Subscript(ast.Attribute(_, name), _, ast.Load()) if name in GRIDS:
                return _call("wide_result", node, node)
            case ast.Compare(ast.Attribute(_, "dtype"), [ast.Eq() | ast.NotEq()], [right]):
                node.comparators = [_call("wide_dtype", right, right)]
            case ast.AugAssign(ast.Name(name), ast.Add(), more) if _is_mask(more, self.masks):
                total = ast.copy_location(ast.Name(name, ast.Load()), node.target)
                node.value = _call("wide_added", more, total, more)
            case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
                masked = _is_mask(left, self.masks) or _is_mask(right, self.masks)
                literal = isinstance(left, ast.Constant) and isinstance(right, ast.Constant)
                if masked or not (repeated or literal):
                    pair = ast.Starred(_call("wide_pair", node, left, right), ast.Load())
                    name = f"wide_{OPERATORS[type(operator)]}"
                    return _call(name, node, ast.copy_location(pair, node))
        return node

    def _may_be_numpys(self, callee: ast.expr) -> bool:
        if isinstance(callee, ast.Name):
            return callee.id not in self.plain
        if not isinstance(callee, ast.Attribute):
            return True
        root = callee.value.id if isinstance(callee.value, ast.Name) else None
        if root in self.plain or callee.attr in UNAFFECTED:
            return False
        return callee.attr not in PLAIN_METHODS or root in {"np", "numpy"}
