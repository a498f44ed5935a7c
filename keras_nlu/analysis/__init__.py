"""The Transformer-NLU paper's analyses."""
