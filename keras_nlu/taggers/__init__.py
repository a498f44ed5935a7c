"""The slot taggers of the concept-tagging paper."""
