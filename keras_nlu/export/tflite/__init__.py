"""The `.tflite` for devices: its graph builder, its operators and its writer."""
