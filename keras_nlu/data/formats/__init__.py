"""One reader for each format. `registry.py` lists them."""
