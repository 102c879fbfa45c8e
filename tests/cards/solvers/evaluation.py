"""The drills on evaluation, worked out from their questions, by scikit-learn where it can."""

from statistics import mean

import numpy as np
from scipy.stats import binom
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold, ParameterGrid, StratifiedKFold

from tests.cards.solvers.reading import column, labelled, lists, numbers, row, rows


def outcomes(tn, fp, fn, tp):
    """The actual and the predicted class of each row."""
    return labelled([tn + fp, fn + tp]), labelled([tn, fp]) + labelled([fn, tp])


def matrix(question):
    return outcomes(*row(question, "Actually 0"), *row(question, "Actually 1"))


def three_sets(question):
    return max(zip(*rows(question, "validation", "test").values(), strict=True))[1]


def k_fold(question):
    k, n, *scores = numbers(question)
    trained = [train for train, _ in KFold(k).split(range(n))]
    assert len(scores) == k
    return len(trained[0]), sum(7 in train for train in trained), mean(scores)


def stratified_fold(question):
    n, rare, k = numbers(question)
    y = np.array(labelled([n - rare, rare]))
    (frauds,) = {y[train].sum() for train, _ in StratifiedKFold(k).split(y, y)}
    return frauds


def leaky_imputation(question):
    return SimpleImputer().fit(column(lists(question)[0])).transform([[np.nan]])[0, 0]


def confusion_counts(question):
    table = metrics.confusion_matrix(row(question, "actual"), row(question, "predicted"))
    _, fp, fn, tp = table.ravel()
    return [tp, fp, fn]


def accuracy_from_matrix(question):
    return metrics.accuracy_score(*matrix(question))


def precision(question):
    return metrics.precision_score(*matrix(question))


def recall(question):
    _, frauds, flagged, found = numbers(question)
    return metrics.recall_score(*outcomes(1, flagged - found, frauds - found, found))


def f1(question):
    p, r = (round(10 * share) for share in numbers(question))
    return metrics.f1_score(*outcomes(1, (10 - p) * r, p * (10 - r), p * r))


def balanced_accuracy(question):
    tp, positives, tn, negatives = numbers(question)
    return metrics.balanced_accuracy_score(*outcomes(tn, negatives - tn, positives - tp, tp))


def baseline(y):
    return DummyClassifier().fit(y, y).score(y, y)


def majority_baseline(question):
    return baseline(labelled(numbers(question)))


def rare_disease(question):
    n, ill, found, cleared = numbers(question)
    tp, tn = round(ill * found), round((n - ill) * cleared)
    actual, predicted = outcomes(tn, n - ill - tn, ill - tp, tp)
    assert np.allclose(metrics.recall_score(actual, predicted, average=None), [cleared, found])
    return tp, n - ill - tn, metrics.precision_score(actual, predicted)


def cutoff_metrics(question):
    flagged = [score >= numbers(question)[0] for score in row(question, "score")]
    actual = row(question, "actual")
    return [metrics.precision_score(actual, flagged), metrics.recall_score(actual, flagged)]


def cheapest_cutoff(question):
    alarm, miss = numbers(question)
    p = np.linspace(0, 1, 100_001)
    return p[(1 - p) * alarm < p * miss][0]


def total_cost(question):
    return (numbers(question)[:2] @ np.array([row(question, "FP"), row(question, "FN")])).min()


def roc_point(question):
    fpr, tpr, _ = metrics.roc_curve(*matrix(question), drop_intermediate=False)
    return [fpr[1], tpr[1]]


def auc_by_pairs(question):
    positives, negatives = lists(question)
    return metrics.roc_auc_score(labelled([len(negatives), len(positives)]), negatives + positives)


def auc_below_half(question):
    beaten = round(100 * numbers(question)[0])
    actual, scores = labelled([100, 1]), np.array([*range(100), beaten - 0.5])
    assert np.isclose(metrics.roc_auc_score(actual, scores), beaten / 100)
    return metrics.roc_auc_score(actual, -scores)


def average_precision(question):
    return metrics.average_precision_score(row(question, "actual"), range(7, 0, -1))


def useless_precision(question):
    n, positives, _ = numbers(question)
    return metrics.average_precision_score(labelled([n - positives, positives]), [0] * n)


def log_loss(question):
    return metrics.log_loss(row(question, "actual"), row(question, "p"))


def calibration_gap(question):
    said, sizes, positives = rows(question, "probability given", "rows", "positives").values()
    actual = [y for n, k in zip(sizes, positives, strict=True) for y in labelled([n - k, k])]
    real, _ = calibration_curve(actual, np.repeat(said, sizes), n_bins=4)
    return real[said.index(numbers(question)[0])]


def rmse(question):
    return metrics.root_mean_squared_error(*rows(question, "target", "predicted").values())


def mae(question):
    return metrics.mean_absolute_error(*rows(question, "target", "predicted").values())


def r_squared(question):
    return metrics.r2_score(*rows(question, "target", "predicted").values())


def read_a_learning_curve(question):
    """By eye: whether the two lines end on one mark."""
    return "Use a richer model" if "◉\n" in question else "Get more rows"


def grid_fits(question):
    *sizes, k = numbers(question)
    return k * len(ParameterGrid({str(name): range(size) for name, size in enumerate(sizes)}))


def random_search_chance(question):
    good, tries = numbers(question)
    return binom.sf(0, tries, good / 100)


def judge_a_model(question):
    actual, predicted = matrix(question)
    score = metrics.accuracy_score(actual, predicted)
    return score, baseline(actual), metrics.f1_score(actual, predicted)
