"""Gives two devices chosen float16 gradients, in a process of its own, and prints what follows.

python -m tests.training.overflow '[[FIRST, SECOND], ...]'
"""

import json
import sys

import keras
import numpy as np
import tensorflow as tf

from keras_nlu.models import CompactEncoder, JointModel
from keras_nlu.models.losses import compile_joint
from keras_nlu.models.optimizer import build_optimizer
from tests.training.short_run import strategy_of


def compiled():
    encoder = CompactEncoder(
        vocabulary_size=8, width=4, table_width=4, dilations=(1,), dtype="mixed_float16"
    )
    sizes = {"num_intents": 2, "num_tags": 3, "num_cases": 2, "num_entities": 2, "match_width": 1}
    model = JointModel(encoder, **sizes, dtype="mixed_float16")
    compile_joint(model, build_optimizer(model, 0.1, 0.0, 1.0), gamma=0.5)
    weight = keras.Variable(
        [0.0], dtype="float32"
    )  # in place of the model's, so a step is easy to check
    model.optimizer.build([weight])
    return model.optimizer, weight


def states(strategy, steps):
    """After each step, every device's weight, first moment and loss scale."""
    with strategy.scope():
        optimizer, weight = compiled()

    @tf.function
    def step(parts):
        def on_replica():
            replica = tf.distribute.get_replica_context().replica_id_in_sync_group
            optimizer.apply([parts[replica][None]], [weight])

        strategy.run(on_replica)

    watched = weight, optimizer.inner_optimizer._momentums[0], optimizer.dynamic_scale
    for parts in steps:
        step(tf.constant(parts, "float32"))
        copies = [strategy.experimental_local_results(each.value) for each in watched]
        yield [[np.asarray(x).item() for x in device] for device in zip(*copies, strict=True)]


if __name__ == "__main__":
    print(json.dumps(list(states(strategy_of("mirrored"), json.loads(sys.argv[1])))))
