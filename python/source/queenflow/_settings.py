"""The command's flags as keywords: what callers give, and how messages spell them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import IO, Any, Literal, TypeAlias, TypedDict

File: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]
Name: TypeAlias = Any
Number: TypeAlias = float | Decimal | str
Pairing: TypeAlias = Mapping[Any, Any] | Iterable[tuple[Any, Any]] | str
# A setting's name and its value in words: none for a switch, and two for a pair.
Given: TypeAlias = tuple[str, list[str]]
# As the library names one in a message.
Setting: TypeAlias = tuple[str, str | None]


class Settings(TypedDict, total=False):
    """The keywords of `solve_file` and `solve_table`. Each is the command's flag of that name."""

    format: str | None
    source: Name | Iterable[Name]
    sink: Name | Iterable[Name]
    supplies: Any
    quotas: Any
    at_most: Literal["supply", "demand"] | None
    two_way: bool
    break_even: Number | None
    flow_limit: Number | None
    partial: bool
    maximize: bool
    decimals: int | None
    curve: bool
    paths: bool
    sensitivity: bool
    arcs: Name | Iterable[Name]
    labels: Literal["both", "rows", "columns", "none"] | None
    columns: Pairing
    sheet: str | None
    encoding: str | None
    blank: Literal["free", "closed"] | None
    strict: bool


_ANNOTATIONS = {name: kind.__forward_arg__ for name, kind in Settings.__annotations__.items()}
SIDE_TABLES = ("supplies", "quotas")
_KEYWORD_OF = {"arc": "arcs"}


def _is_switch(name: str) -> bool:
    return _ANNOTATIONS.get(name) == "bool"


def _is_pairing(name: str) -> bool:
    return _ANNOTATIONS.get(name) == "Pairing"


def _is_list(name: str) -> bool:
    return "Iterable" in _ANNOTATIONS.get(name, "")


def each(items: Any) -> list[Any]:
    """One item or several, as a list. Text, a file and a frame are one."""
    if items is None:
        return []
    is_one = isinstance(items, str | bytes) or hasattr(items, "read") or hasattr(items, "columns")
    return [items] if is_one or not isinstance(items, Iterable) else list(items)


def in_words(settings: Mapping[str, Any], word: Any = str) -> list[Given]:
    """All but the side tables. `word` gives the text of a name or a number."""
    given: list[Given] = []
    for name, value in settings.items():
        if name not in _ANNOTATIONS:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if name in SIDE_TABLES or value is None:
            continue
        if _is_switch(name):
            given += [(name, [])] if value else []
        elif _is_pairing(name):
            given += [(name, [word(left), word(right)]) for left, right in _pairs(name, value)]
        else:
            given += [(name, [word(item)]) for item in (each(value) if _is_list(name) else [value])]
    return given


def keyword(name: str, value: str | None) -> str:
    """As a sentence names a setting. The compiled module calls it."""
    name = _KEYWORD_OF.get(name, name)
    if value is None and not _is_switch(name):
        return f"`{name}`"
    return keywords([(name, value)], {})


def keywords(remedy: Sequence[Setting], given: Mapping[str, Any]) -> str:
    """The keywords that carry out a remedy. Where one takes a list, what was given stays in it."""
    values: dict[str, Any] = {}
    for name, value in remedy:
        name = _KEYWORD_OF.get(name, name)
        if value is None:
            values[name] = True if _is_switch(name) else ...
        elif _is_pairing(name):
            earlier = values.get(name) or _pairs(name, given.get(name) or ())
            values[name] = [*earlier, *_pairs(name, value)]
        elif _is_list(name) or name in SIDE_TABLES:
            earlier = values.get(name) or each(given.get(name))
            values[name] = [*earlier, value]
        else:
            values[name] = int(value) if _ANNOTATIONS.get(name) == "int | None" else value
    return ", ".join(f"{name}={_written(name, value)}" for name, value in values.items())


def _written(name: str, value: Any) -> str:
    if _is_pairing(name) and isinstance(value, list) and len(dict(value)) == len(value):
        return repr(dict(value))
    if name in SIDE_TABLES and isinstance(value, list):
        paths = (repr(os.fspath(x)) if isinstance(x, str | os.PathLike) else "..." for x in value)
        return f"[{', '.join(paths)}]"
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    return "..." if value is ... else repr(value)


def _pairs(name: str, value: Any) -> list[tuple[Any, Any]]:
    if isinstance(value, Mapping):
        return list(value.items())
    pairs: list[Any] = []
    for item in each(value):
        if isinstance(item, str):
            # As on the command line, a comma that no `=` follows is part of a word.
            pairs += [piece.split("=", 1) for piece in re.split(r",(?=[^,=]*=)", item)]
        else:
            pairs.append(each(item))
    if any(len(pair) != 2 for pair in pairs):
        raise ValueError(f"{name} must be a dictionary or a list of pairs, not {value!r}")
    return [tuple(pair) for pair in pairs]
