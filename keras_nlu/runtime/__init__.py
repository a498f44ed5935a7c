"""Everything that parsing needs, without TensorFlow."""
