"""Grammars of sentence templates, parsed by hassil and sampled into examples."""
