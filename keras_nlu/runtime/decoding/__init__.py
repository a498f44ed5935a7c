"""From tag probabilities to slots: `evidence` adjusts them, `Decoder` chooses, `bounds` mends."""

from keras_nlu.runtime.decoding.decoder import Decoder
from keras_nlu.runtime.decoding.paths import TINY, Found, constrain, slots_of, tag_marginals

__all__ = ["TINY", "Decoder", "Found", "constrain", "slots_of", "tag_marginals"]
