"""Makes the weights that ship in `keras_nlu/models/shipped`."""
