"""What a torch device can do."""

from functools import cache

import torch

from privml_cli.errors import InputError


def checked_device(name: str) -> torch.device:
    """The device of that name, or a clear error if this machine lacks it."""
    try:
        torch.zeros(1, device=name).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).strip().splitlines()[0].rstrip(".")
        raise InputError(f"Device '{name}' is not available: {cause}. Use --device cpu.") from None
    return torch.device(name)


@cache
def has_bfloat16(name: str) -> bool:
    """Whether bfloat16 is native, and so faster than float32."""
    kind = checked_device(name).type
    if kind == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return kind == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
