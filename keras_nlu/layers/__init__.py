"""The layers of Transformer-NLU. Each works alone, in any Keras model."""

from keras_nlu.layers.crf import CRF
from keras_nlu.layers.fused_slot_head import FusedSlotHead
from keras_nlu.layers.intent_pooling_attention import IntentPoolingAttention
from keras_nlu.layers.word_feature_mlp import WordFeatureMLP

__all__ = ["CRF", "FusedSlotHead", "IntentPoolingAttention", "WordFeatureMLP"]
