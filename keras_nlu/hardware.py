"""What the machine offers, on TensorFlow or JAX, and the arithmetic that suits it."""

import os
import subprocess
from typing import NamedTuple

import keras
from numpy._core._multiarray_umath import __cpu_features__  # type: ignore[import-not-found]

_FIRST_WITH_FLOAT16, _FIRST_WITH_BFLOAT16 = 7.0, 8.0  # NVIDIA's Volta and Ampere
_DRIVER_SECONDS = 10


class Gpu(NamedTuple):
    name: str
    capability: float
    """NVIDIA's compute capability, or 0 for a GPU that states none."""


def usable_gpus() -> list[Gpu]:
    """The GPUs that Keras's backend can compute on."""
    if keras.backend.backend() == "jax":
        import jax

        gpus = [device for device in jax.local_devices() if device.platform == "gpu"]
        stated = [str(getattr(gpu, "compute_capability", "")) for gpu in gpus]
        return [
            Gpu(gpu.device_kind, float(text) if text[:1].isdigit() else 0.0)
            for gpu, text in zip(gpus, stated, strict=True)
        ]
    import tensorflow as tf

    found = []
    for device in tf.config.get_visible_devices("GPU"):
        details = tf.config.experimental.get_device_details(device)
        major, minor = details.get("compute_capability", (0, 0))
        found.append(Gpu(details.get("device_name", "a GPU"), major + minor / 10))
    return found


def gpu_capabilities() -> list[float]:
    return [gpu.capability for gpu in usable_gpus()]


def unusable_gpus() -> list[str]:
    """The names of NVIDIA's GPUs, if the backend finds none though the user hasn't hidden them."""
    if usable_gpus() or _gpus_are_hidden():
        return []
    query = ["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"]  # it comes with the driver
    try:
        names = subprocess.check_output(
            query, stderr=subprocess.DEVNULL, errors="replace", timeout=_DRIVER_SECONDS
        )
    except (OSError, subprocess.SubprocessError):
        return []
    return names.strip().splitlines()


def _gpus_are_hidden() -> bool:
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return True
    if keras.backend.backend() == "jax":
        import jax

        return getattr(jax.config, "jax_platforms", None) == "cpu"  # from JAX_PLATFORMS
    import tensorflow as tf

    return bool(tf.config.list_physical_devices("GPU"))  # so `set_visible_devices` hid them


def precision(asked: str) -> str:
    """`auto` is Keras's own policy if one was set, and else the fastest that is native here."""
    if asked != "auto":
        return asked
    if (chosen := str(keras.config.dtype_policy().name)) != "float32":
        return chosen
    if not (gpus := gpu_capabilities()):
        return "mixed_bfloat16" if __cpu_features__.get("AVX512BF16") else chosen
    if min(gpus) >= _FIRST_WITH_BFLOAT16:
        return "mixed_bfloat16"
    return "mixed_float16" if min(gpus) >= _FIRST_WITH_FLOAT16 else chosen
