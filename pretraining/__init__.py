"""Pretrains the compact encoder that ships in `keras_nlu/models/shipped`."""
