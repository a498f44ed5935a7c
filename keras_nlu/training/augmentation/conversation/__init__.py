"""Compounds, corrections, conditions and answers, made from the user's single requests.

They teach the network to give each word a `Cue`.
"""
