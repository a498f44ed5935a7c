"""What `keras_nlu` exports. Keras is imported only where it is needed."""
