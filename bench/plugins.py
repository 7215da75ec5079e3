"""Tells a plug-in's own time from that of the native calls behind it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

from wavec import _native

NATIVE_CALLS = ("compile", "assemble", "disassemble")


def timed(function: Callable[..., Any], times: list[float]) -> Callable[..., Any]:
    def run(*arguments: object) -> Any:
        start = time.process_time()
        result = function(*arguments)
        times.append(time.process_time() - start)
        return result

    return run


@contextmanager
def native_times() -> Iterator[list[float]]:
    times: list[float] = []
    calls: dict[str, Any] = {name: timed(getattr(_native, name), times) for name in NATIVE_CALLS}
    with mock.patch.multiple(_native, **calls):
        yield times


def print_overhead(whole: float, native: list[float]) -> None:
    print(f"the plug-in's own time over wavec's: {whole / sum(native) - 1:.1%}")
