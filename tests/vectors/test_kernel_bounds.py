from tests.kernels.builds import BOUNDS_CHECKED, NO_WIDE_VECTORS, run_python

SCRIPT = """
import numpy as np
from tests.vectors.models import random_embedding
from wordscope.core.tasks import finish
from wordscope.vectors.evaluation import evaluate
from wordscope.vectors.evaluation_sets import AnalogySet
from wordscope.vectors.ranking import cosines
from wordscope.vectors.quantised_index import make_index
from wordscope.vectors.search import nearest_rows, nearest_within

for words, dimensions in ((4, 2), (65, 7), (263, 33)):
    model = random_embedding(words, dimensions)
    unit = model.unit_rows()
    order = np.argsort(-(unit @ unit.T), axis=1)
    assert (finish(nearest_within(unit, 2, threads=3)).rows == order[:, 1:3]).all()
    assert (finish(nearest_rows(unit[:3], unit, 1000)).rows == order[:3]).all()
    best = 3 + (unit[3:] @ (unit[1] - unit[0] + unit[2])).argmax()
    question = AnalogySet("", (("w0", "w1", "w2", f"w{best}"),), (("", 1),))
    assert finish(evaluate(model, [question]))[0].score == 1
    index = finish(make_index(model))
    assert (index.upper_bounds(unit[0]).ravel()[:words] >= cosines(model, unit[0])).all()
"""


def test_the_kernels_stay_in_bounds_and_are_right_without_wide_vectors():
    run_python("-c", SCRIPT, build=BOUNDS_CHECKED | NO_WIDE_VECTORS)
