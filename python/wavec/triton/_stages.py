"""Replaces the last two stages of Triton's AMD back end, and its part of the cache key."""

import re
import threading
import warnings
from typing import Any

import wavec
from triton import knobs
from triton.backends.amd.compiler import HIPBackend

_ORIGINALS = {name: vars(HIPBackend)[name] for name in ("make_amdgcn", "make_hsaco", "hash")}
_KERNEL_NAME = re.compile(r"define amdgpu_kernel void @(\w+)")


class _Handover(threading.local):
    """The last text that `amdgcn` gave and the object behind it, so `hsaco` need not assemble."""

    text = ""
    relocatable = b""


class _Stages:
    def __init__(self, fallback: bool) -> None:
        self._fallback = fallback
        self._handover = _Handover()

    def make_amdgcn(self, ir: str, metadata: dict[str, Any], options: Any) -> str:
        try:
            relocatable = wavec.compile(
                ir,
                options.arch,
                features=_features(),
                format="obj",
                fp_contract="fast" if options.enable_fp_fusion else "on",
                dynamic_lds=metadata.get("shared") or 0,
            )
        except wavec.Error as error:
            if not self._fallback:
                raise
            warnings.warn(f"wavec leaves this kernel to LLVM: {error}", stacklevel=1)
            metadata["code_generator"] = "llvm"
            return str(_ORIGINALS["make_amdgcn"](ir, metadata, options))
        metadata["name"] = next(_KERNEL_NAME.finditer(ir))[1]
        metadata["code_generator"] = "wavec"
        text = wavec.disassemble(relocatable)
        self._handover.text, self._handover.relocatable = text, relocatable
        if knobs.amd.dump_amdgcn:
            print(text)
        return text

    def make_hsaco(self, text: str, metadata: dict[str, Any], options: Any) -> bytes:
        if metadata.get("code_generator") == "llvm":
            return bytes(_ORIGINALS["make_hsaco"](text, metadata, options))
        if text is self._handover.text:
            return wavec.compile(self._handover.relocatable)
        return wavec.assemble(text, options.arch, features=_features())  # The user's own text.


def _features() -> str | None:
    return "+xnack" if knobs.compilation.enable_asan else None


def install(fallback: bool) -> None:
    stages = _Stages(fallback)
    suffix = f"-wavec-{wavec.build_id()}{'-or-llvm' if fallback else ''}"
    HIPBackend.make_amdgcn = staticmethod(stages.make_amdgcn)
    HIPBackend.make_hsaco = staticmethod(stages.make_hsaco)
    HIPBackend.hash = lambda backend: _ORIGINALS["hash"](backend) + suffix


def uninstall() -> None:
    for name, original in _ORIGINALS.items():
        setattr(HIPBackend, name, original)


def is_installed() -> bool:
    return vars(HIPBackend)["hash"] is not _ORIGINALS["hash"]
