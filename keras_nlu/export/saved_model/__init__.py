"""The SavedModel for TF Serving: its folder, its writer and its reader."""
