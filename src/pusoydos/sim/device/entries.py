"""Declaring the functions and constants that JavaScript may use."""

from typing import Any

from pusoydos.sim.kernel.jit import Function, primitive

ENTRIES: dict[str, Any] = {}
CONSTANTS: dict[str, Any] = {}


def entry(function: Function) -> Function:
    """As `primitive`, and exported by its name. It takes integers and structs, and may return an
    integer. JavaScript's numbers have 53 bits: room for a set of cards, but not for a move."""
    compiled = primitive(function)
    _add(ENTRIES, function.__name__, compiled)
    return compiled


def publish(**constants: Any) -> None:
    """Give JavaScript these values, which must be JSON."""
    for name, value in constants.items():
        _add(CONSTANTS, name, value)


def _add(declared: dict[str, Any], name: str, value: Any) -> None:
    if name in declared:
        raise ValueError(f"{name} is declared twice")
    declared[name] = value
