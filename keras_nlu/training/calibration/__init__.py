"""After training: the rejection threshold and the confidences."""
