"""Describes the public Python names of whichever Iota is imported, as plain data."""

import dataclasses
import enum
import importlib
import inspect

MODULES = ("engine", "engine.search", "engine.bots")


def describe():
    """Each name and public attribute, with its parameters or its value."""
    found = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            found |= _facts(f"{module.__name__}.{name}", getattr(module, name))
    return found


def _facts(path, value):
    if inspect.isfunction(value):
        return {path: _parameters(value)}
    if not (inspect.isclass(value) and value.__module__.startswith("engine")):
        return {path: repr(value) if isinstance(value, int | tuple) else None}
    if issubclass(value, enum.Enum):
        return {f"{path}.{member.name}": repr(member.value) for member in value}
    found = {path: _parameters(value)}
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
    for name in (*vars(value), *(field.name for field in fields)):
        if not name.startswith("_"):
            member = getattr(value, name, None)
            found[f"{path}.{name}"] = _parameters(member) if inspect.isfunction(member) else None
    return found


def _parameters(function):
    parameters = inspect.signature(function).parameters.values()
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in parameters
    ]
