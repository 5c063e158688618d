import numpy as np
from scipy.sparse import csr_array

from onto_enrich.ranking.ridge import Ridge


def test_each_prediction_is_that_of_a_regression_fitted_without_the_row():
    random = np.random.default_rng(1)
    description = random.normal(size=(30, 6)).astype(np.float32)
    weights = random.uniform(0.1, 1, 30) * (np.arange(30) % 7 > 0)
    targets = np.pad(random.dirichlet(np.ones(3), 30), ((0, 0), (0, 1)))  # no row has the last class
    found = Ridge.on(description, weights).left_out(csr_array((targets * weights[:, None]).astype(np.float32)), 20)
    predicted = found.rows @ found.classes.T * found.scale[:, None] - found.less.toarray()
    for row in range(20):
        weighted = description.T * weights * (np.arange(30) != row)
        slopes = np.linalg.solve(weighted @ description + 2.5 * np.eye(6), weighted @ targets)
        assert np.allclose(predicted[row], description[row] @ slopes, atol=1e-4)
