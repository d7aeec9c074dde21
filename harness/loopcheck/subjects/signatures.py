"""Gives a tool a Python signature, and holds its callers to it."""

from collections.abc import Callable, Collection
from inspect import CO_VARARGS, CO_VARKEYWORDS, Parameter
from types import FunctionType
from typing import Any

from loopcheck.data.conversation import ToolSpec
from loopcheck.data.schema_options import COMPOSED, allows_more, is_lone_object
from loopcheck.subjects.annotations import Annotations


def parameters_of(spec: ToolSpec) -> list[Parameter]:
    """What the schema says, as far as Python can."""
    parameters, defaults, annotations = [], spec.defaults, Annotations(spec.parameters)
    is_lone = is_lone_object(spec.parameters, spec.properties)
    for name, schema in sorted(spec.properties.items(), key=lambda item: item[0] in defaults):
        said = {"type": "object"} if is_lone else schema
        hint = annotations.of(said, name, optional=name in defaults)
        default = defaults.get(name, Parameter.empty)
        new = Parameter("_", Parameter.POSITIONAL_OR_KEYWORD, default=default, annotation=hint)
        # JSON allows names such as `from` and `user-id`, which the constructor would refuse.
        new._name = name  # type: ignore[attr-defined]
        parameters.append(new)
    return parameters


def takes_more(spec: ToolSpec) -> bool:
    """Whether the schema goes out of its way to allow names that are not among its properties."""
    return allows_more(spec.parameters) or any(key in spec.parameters for key in COMPOSED)


def binder(name: str, parameters: Collection[Parameter]) -> Callable[..., dict[str, Any]]:
    """A function with these parameters, which returns what it was given, by name.

    The interpreter itself refuses a wrong call, so the TypeError has Python's own words and begins
    at no `raise`: a loop that lets it escape has crashed. `Signature.bind` words it otherwise.
    """

    def of_kind(*kinds: object) -> list[Parameter]:
        return [each for each in parameters if each.kind in kinds]

    ordered = of_kind(Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    keywords = of_kind(Parameter.KEYWORD_ONLY)
    star, stars = of_kind(Parameter.VAR_POSITIONAL), of_kind(Parameter.VAR_KEYWORD)
    names = tuple(each.name for each in ordered + keywords + star + stars)
    blank = (lambda: None).__code__
    code = blank.replace(
        co_qualname=name,
        co_varnames=names,
        co_nlocals=len(names),
        co_argcount=len(ordered),
        co_posonlyargcount=len(of_kind(Parameter.POSITIONAL_ONLY)),
        co_kwonlyargcount=len(keywords),
        co_flags=blank.co_flags | CO_VARARGS * len(star) | CO_VARKEYWORDS * len(stars),
    )
    check = FunctionType(code, {})
    check.__defaults__ = tuple(None for each in ordered if each.default is not each.empty)
    check.__kwdefaults__ = {each.name: None for each in keywords if each.default is not each.empty}

    def bind(*positional: Any, **named: Any) -> dict[str, Any]:
        check(*positional, **named)
        return dict(zip(names[: len(ordered)], positional, strict=False)) | named

    return bind
