"""The joint model and its encoders. Importing this lets `keras.saving.load_model` open ours."""

from keras_nlu.models.compact_encoder import CompactEncoder
from keras_nlu.models.joint_model import JointModel
from keras_nlu.models.transformer_encoder import TransformerEncoder

__all__ = ["CompactEncoder", "JointModel", "TransformerEncoder"]
