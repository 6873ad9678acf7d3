"""Most of a state is shared with the one before it, and needn't be looked at again."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

Owner = TypeVar("Owner")
P = ParamSpec("P")
Result = TypeVar("Result")


def remembered(
    function: Callable[Concatenate[Owner, P], Result],
) -> Callable[Concatenate[Owner, P], Result]:
    """For a pure function of a frozen dataclass, which keeps its last answer until the rest change.

    Unlike `lru_cache`, it hashes nothing, and the answer leaves memory with its owner.
    """
    key = f"{function.__module__}.{function.__qualname__}"

    def call(owner: Owner, /, *rest: P.args, **named: P.kwargs) -> Result:
        last: tuple[object, Result] | None = owner.__dict__.get(key)
        if last is None or last[0] != (rest, named):
            last = owner.__dict__[key] = (rest, named), function(owner, *rest, **named)
        return last[1]

    return call
