import numpy as np

from keras_nlu.training.scope import choose_threshold


def test_the_threshold_is_clear_of_the_score_of_an_example_that_is_drawn_often():
    inside, outside = np.repeat([0.0, 4.0], [30, 770]), np.full(150, -2.0)
    assert 0.49 < choose_threshold(inside, outside) < 0.5 - 1e-3
