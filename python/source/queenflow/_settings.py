"""The command's flags as keywords: what callers give, and how messages spell them."""

from __future__ import annotations

import difflib
import math
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import IO, Any, Literal, TypeAlias, TypedDict

File: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]
Name: TypeAlias = Any
Number: TypeAlias = float | Decimal | str
Pairing: TypeAlias = Mapping[Any, Any] | Iterable[tuple[Any, Any]] | str
Pins: TypeAlias = Mapping[Name, Name] | Iterable[tuple[Name, Name] | str] | str
# A setting's name and its value in words: none for a switch, and two for a pair.
Given: TypeAlias = tuple[str, list[str]]
# As a remedy names one: with its value, and whether it is to be taken away.
Setting: TypeAlias = tuple[str, str | None, bool]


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
    minimize: bool
    rank_costs: Number | Iterable[Number]
    unlisted: Number | None
    goal: Literal["total", "worst", "fair", "first", "even"] | None
    require: Pins
    forbid: Pins
    seed: int | None
    best: int | None
    why: Name
    curve: bool
    paths: bool
    sensitivity: bool
    arcs: Name | Iterable[Name]
    labels: Literal["both", "rows", "columns", "none"] | None
    columns: Pairing
    cells: Pairing
    values: Pairing
    decimal_mark: Literal[".", ","] | None
    names: Literal["exact", "loose"] | None
    hidden: Literal["keep", "skip"] | None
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
    return "Iterable" in _ANNOTATIONS.get(name, "") or _ANNOTATIONS.get(name) == "Pins"


def as_word(value: Any) -> str:
    """A label or a number as the library spells it."""
    if isinstance(value, float | Decimal) and math.isfinite(value):
        digits = format(Decimal(str(value)), "f")
        return digits.rstrip("0").rstrip(".") if "." in digits else digits
    text = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
    return unicodedata.normalize("NFC", text.strip())


def each(items: Any) -> list[Any]:
    """One item or several, as a list. Text, a file, a frame, a series or a dictionary is one."""
    if items is None:
        return []
    is_table = any(hasattr(items, sign) for sign in ("read", "columns", "to_frame", "keys"))
    is_one = is_table or isinstance(items, str | bytes) or not isinstance(items, Iterable)
    return [items] if is_one else list(items)


def in_words(settings: Mapping[str, Any]) -> list[Given]:
    """All but the side tables."""
    given: list[Given] = []
    for name, value in settings.items():
        if name not in _ANNOTATIONS:
            near = difflib.get_close_matches(name, _ANNOTATIONS, 1)
            hint = f"; did you mean {near[0]!r}?" if near else ""
            raise TypeError(f"unexpected keyword argument {name!r}{hint}")
        if name in SIDE_TABLES or value is None:
            continue
        if _is_switch(name):
            given += [(name, [])] if value else []
        elif _is_pairing(name):
            given += [(name, [_word(left), _word(right)]) for left, right in _pairs(name, value)]
        else:
            given += [(name, [_word(item)]) for item in _items(name, value)]
    return given


def _word(value: Any) -> str:
    return value if isinstance(value, str) else as_word(value)


def _items(name: str, value: Any) -> list[Any]:
    """The values of a keyword, as the command would get them with a flag each."""
    if _ANNOTATIONS.get(name) == "Pins":
        is_pair = isinstance(value, tuple) and not any(map(_is_pin, value))
        pins = value.items() if isinstance(value, Mapping) else [value] if is_pair else each(value)
        return [pin if isinstance(pin, str) else "=".join(map(as_word, pin)) for pin in pins]
    if name in SIDE_TABLES:
        return each(value)
    # A series of names is a list here, and no table.
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    return list(value) if is_list and _is_list(name) else [] if value is None else [value]


def _is_pin(item: object) -> bool:
    return isinstance(item, tuple | list) or isinstance(item, str) and "=" in item


def keyword(name: str, value: str | None) -> str:
    """As a sentence names a setting. The compiled module calls it."""
    name = _KEYWORD_OF.get(name, name)
    if value is None and not _is_switch(name):
        return f"`{name}`"
    return keywords([(name, value, False)], {})


def keywords(remedy: Sequence[Setting], given: Mapping[str, Any]) -> str:
    """The keywords that carry out a remedy. Where one takes a list, what was given stays in it."""
    values: dict[str, Any] = {}
    # A remedy's cells place every part anew.
    given = {**given, "cells": None}
    for name, value, is_unset in remedy:
        name = _KEYWORD_OF.get(name, name)
        if is_unset:
            values[name] = False if _is_switch(name) else None
        elif value is None:
            values[name] = True if _is_switch(name) else ...
        elif _is_pairing(name):
            earlier = values.get(name) or _pairs(name, given.get(name) or ())
            values[name] = [*earlier, *_pairs(name, value)]
        elif _is_list(name) and name != "rank_costs" or name in SIDE_TABLES:
            earlier = values.get(name) or _items(name, given.get(name))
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
            # As on the command line, the user's own words may hold commas.
            pattern = (
                r"([^=]*)=([^,]*),?" if name == "values" else r"([^,=]*)=(.*?)(?:,(?=[^,=]*=)|$)"
            )
            pairs += re.findall(pattern, item) or [[item]]
        else:
            pairs.append(each(item))
    if any(len(pair) != 2 for pair in pairs):
        raise ValueError(f"{name} must be a dictionary or a list of pairs, not {value!r}")
    return [tuple(pair) for pair in pairs]
