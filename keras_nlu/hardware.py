"""What the machine offers, on TensorFlow or JAX, and the arithmetic that suits it."""

import keras
from numpy._core._multiarray_umath import __cpu_features__  # type: ignore[import-not-found]

_FIRST_WITH_FLOAT16, _FIRST_WITH_BFLOAT16 = 7.0, 8.0  # NVIDIA's Volta and Ampere


def gpu_capabilities() -> list[float]:
    """The compute capability of each GPU, or 0 for one that states none."""
    if keras.backend.backend() == "jax":
        import jax

        gpus = [device for device in jax.local_devices() if device.platform == "gpu"]
        stated = [str(getattr(gpu, "compute_capability", "")) for gpu in gpus]
        return [float(text) if text[:1].isdigit() else 0.0 for text in stated]
    import tensorflow as tf

    details = map(tf.config.experimental.get_device_details, tf.config.get_visible_devices("GPU"))
    versions = [each.get("compute_capability", (0, 0)) for each in details]
    return [major + minor / 10 for major, minor in versions]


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
