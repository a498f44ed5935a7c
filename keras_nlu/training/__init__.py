"""From a data set to a trained model. `pipeline.py` runs the stages, in this order:

1. `inputs.py` checks the arguments, and `corpus.py` turns the examples into samples of words.
2. `augmentation/` varies the samples, and `targets.py` turns each into the network's arrays.
3. `fine_tuning.py`, and for `edge` then `distillation/`, train on them through `loop/`.
4. `calibration/` sets the threshold and the confidences.

`config.py` has the settings that a user may change, and `recipes.py` the numbers behind them.
"""
