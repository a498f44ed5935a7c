"""Writing a trained model for deployment."""
