"""What a network's cues say: where requests begin, what was taken back, and what is an answer."""
