"""Where users' templates run: with no way out, and with an end."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import wraps
from itertools import islice
from typing import Any

from jinja2 import StrictUndefined, Template, nodes
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import SandboxedEnvironment

_LONGEST_TEXT = 200_000
_PIECES_AT_ONCE = 100
_MOST_STEPS = 100_000
"""Turns of a loop and calls, for one sentence and all that it says in turn. A 64×64 grid's alt text takes a fifth."""
_GROWING_FILTERS = ("batch", "center", "indent", "slice")

_steps_left: ContextVar[list[int] | None] = ContextVar("steps left", default=None)


def run_block(template: Template, values: dict[str, Any]) -> str:
    """The text of a template's one block. Blocks that it says in turn share its allowance of steps."""
    block = next(iter(template.blocks.values()))
    token = _steps_left.set(_steps_left.get() or [_MOST_STEPS])
    try:
        text, pieces = "", block(Context(SANDBOX, values, None, template.blocks))
        while some := list(islice(pieces, _PIECES_AT_ONCE)):
            text = _short(text + "".join(some))
        return text
    finally:
        _steps_left.reset(token)


def _take_step(steps: int = 1) -> None:
    if left := _steps_left.get():
        left[0] -= steps
        if left[0] < 0:
            raise ValueError("it goes round and round")


def _counted(items: Iterable[Any]) -> list[Any]:
    # Nothing that a template can reach has no end, and a range has the sandbox's own limit.
    listed = list(items)
    _take_step(len(listed))
    return listed


def _modest(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def check(*arguments: Any, **keywords: Any) -> Any:
        if any(isinstance(value, int) and value > 1000 for value in (*arguments, *keywords.values())):
            raise ValueError("a number is too large")
        return function(*arguments, **keywords)

    return check


class _Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset({"**", "*"})

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Asked for each row of each answer, and far quicker without the checks.
        return obj.index if attribute == "index" and type(obj) is LoopContext else super().getattr(obj, attribute)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or not all(isinstance(side, int | float) and abs(side) < 1e15 for side in (left, right)):
            raise ValueError(f"'{operator}' is not available for that here")
        return left * right

    def call(self, context: Context, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        _take_step()
        result = super().call(context, function, *arguments, **keywords)
        _short(getattr(function, "__self__", None))  # A list can double itself.
        return result


def _short(value: Any) -> Any:
    if isinstance(value, (str, list, tuple)) and len(value) > _LONGEST_TEXT:
        raise ValueError("the text has no end")
    return value


SANDBOX = _Sandbox(undefined=StrictUndefined, autoescape=False, optimized=False)
SANDBOX.filters |= {name: _modest(SANDBOX.filters[name]) for name in _GROWING_FILTERS}
SANDBOX.filters |= {"_counted": _counted, "_short": _short}


def bounded_tree(source: str) -> nodes.Template:
    """The template with every loop counted, and every value that it keeps measured."""
    tree = SANDBOX.parse(source)

    def through(name: str, value: nodes.Node) -> nodes.Filter:
        return nodes.Filter(value, name, [], [], None, None, lineno=value.lineno)

    for loop in list(tree.find_all(nodes.For)):
        loop.iter = through("_counted", loop.iter)
    for assignment in list(tree.find_all(nodes.Assign)):
        assignment.node = through("_short", assignment.node)
    tree.set_environment(SANDBOX)
    return tree
