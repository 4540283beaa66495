"""Frozen dataclasses, arrays and frames as JSON plus binary members. Nothing is pickled."""

import io
import sys
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from datetime import datetime
from importlib import import_module
from typing import Any

Json = Any
Write = Callable[[bytes], str]
Read = Callable[[str], bytes]


def encode(value: object, write: Write | None = None) -> Json:
    """A JSON tree in which every object is ``{"is": kind, "of": content}``.

    Arrays and frames go to ``write``, which returns the name that they can be read back by.
    """
    if _is(value, "numpy", "generic"):
        value = value.item()  # type: ignore[attr-defined]
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        return [encode(item, write) for item in value]
    kind, content = _take_apart(value, write)
    return {"is": kind, "of": content}


def _take_apart(value: Any, write: Write | None) -> tuple[str, Json]:
    if isinstance(value, tuple):
        return "tuple", encode(list(value), write)
    if isinstance(value, dict):
        return "dict", encode([list(pair) for pair in value.items()], write)
    if isinstance(value, datetime):
        return "datetime", value.isoformat()
    if is_dataclass(value) or _is(value, "pydantic", "BaseModel"):
        kind = type(value)
        names = [field.name for field in fields(kind)] if is_dataclass(kind) else kind.model_fields
        content = {name: encode(getattr(value, name), write) for name in names}
        return f"{kind.__module__}:{kind.__name__}", content
    if _is(value, "scipy.sparse", "csr_array"):
        return "csr", encode([value.data, value.indices, value.indptr, value.shape], write)
    buffer = io.BytesIO()
    if write and _is(value, "numpy", "ndarray"):
        sys.modules["numpy"].save(buffer, value, allow_pickle=False)
        return "array", write(buffer.getvalue())
    if write and (_is(value, "polars", "DataFrame") or _is(value, "polars", "Series")):
        is_series = _is(value, "polars", "Series")
        # Equal frames must give equal bytes, however they were put together.
        (value.to_frame() if is_series else value).rechunk().write_parquet(
            buffer, compression="lz4", statistics=False
        )
        return "series" if is_series else "frame", write(buffer.getvalue())
    raise TypeError(f"A {type(value).__name__} cannot be stored here.")


def decode(tree: Json, read: Read | None = None) -> Any:
    if isinstance(tree, list):
        return [decode(item, read) for item in tree]
    if not isinstance(tree, dict):
        return tree
    kind, content = tree["is"], tree["of"]
    match kind:
        case "tuple":
            return tuple(decode(content, read))
        case "dict":
            return dict(decode(content, read))
        case "datetime":
            return datetime.fromisoformat(content)
        case "csr":
            *arrays, shape = decode(content, read)
            return import_module("scipy.sparse").csr_array(tuple(arrays), shape=shape)
        case "array" if read:
            return import_module("numpy").load(io.BytesIO(read(content)), allow_pickle=False)
        case "frame" | "series" if read:
            frame = import_module("polars").read_parquet(read(content))
            return frame.to_series() if kind == "series" else frame
    return _record_type(kind)(**{name: decode(item, read) for name, item in content.items()})


def _record_type(kind: str) -> Any:
    module, _, name = kind.partition(":")
    found = getattr(import_module(module), name, None) if module.startswith("smartcrowd.") else None
    if not is_dataclass(found) and not hasattr(found, "model_fields"):
        raise TypeError(f"{kind} is not one of SmartCrowd's records.")
    return found


def _is(value: object, module: str, name: str) -> bool:
    """`isinstance`, without paying to import a library that cannot have made the value."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))
