"""What several formats share: inline marks, tags, tables and Rasa's sections."""
