"""The benchmark of intents and rejection."""
