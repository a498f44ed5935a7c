"""One call of `model.fit`: its batches, devices, callbacks and backups."""
