"""From a string to words with offsets, pieces and list matches, without TensorFlow."""
