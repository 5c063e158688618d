import numpy as np

from onto_enrich.ranking.matrices import top_columns


def test_the_top_columns_are_the_highest_and_the_earlier_wins_a_tie():
    scores = np.random.default_rng(0).integers(-200, 200, (30, 3000)).astype(np.float32) / 4
    assert np.array_equal(top_columns(scores, 20), np.sort(np.argsort(-scores, axis=1, kind="stable")[:, :20]))
