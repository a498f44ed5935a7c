"""The parser as a TensorFlow graph, for a batch at once.

Each module mirrors the one of its name in `text`, `runtime` or `models`, which is its
specification. Characters, words and slots are flat tensors for the whole batch; only the network
and the loops over words see padded rows.
"""
