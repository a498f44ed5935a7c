"""Makes new samples from the user's: other values, speech noise and negative examples."""
