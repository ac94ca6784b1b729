import pytest

from tests.training.corpora import zipf_corpus
from wordscope.training.engine import Engine
from wordscope.training.settings import CBOW, Settings


@pytest.mark.parametrize("threads", [2, 3, 8])
def test_a_merge_sums_the_changes_of_a_quiet_row_and_averages_those_of_a_busy_one(threads):
    corpus = zipf_corpus([20] * 20_000, 600)

    def shares(rate):
        settings = Settings(CBOW, threads=threads, learning_rate=rate, subsample=0)
        return Engine(corpus, settings, 0, 0).plan.merge_shares

    usual = shares(0.01)
    assert usual[:, 0] == pytest.approx(1 / threads)
    assert (usual[:, -1] > usual[:, 0]).all()
    assert (shares(0.0001)[:, -1] == 1).all()
