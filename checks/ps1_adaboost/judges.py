"""Replay AdaBoost from an answer's own stumps."""

import numpy as np


def close(got, wanted):
    return np.shape(got) == np.shape(wanted) and np.allclose(got, wanted, rtol=1e-3, atol=1e-4)


def boost_own_rounds(got, expected):
    signs = 2 * np.array(expected["y"]) - 1
    margins = np.zeros(len(signs))
    errors, alphas = [], []
    for votes in got["votes"]:
        error = np.average(votes != signs, weights=np.exp(-margins))
        if not 0 < error < 1:
            return False
        errors.append(error)
        alphas.append(np.log(1 / error - 1) / 2)
        margins += alphas[-1] * signs * votes
    return bool(errors) and close(got["errors"], errors) and close(got["alphas"], alphas)


def boost_own_scores(got, expected):
    return np.any(got["scores"]) and close(got["scores"], np.dot(got["alphas"], got["votes"]))


def boost_own_labels(got, expected):
    scores, labels = np.array(got["scores"]), np.array(got["labels"])
    decided = np.abs(scores) > 1e-9
    return labels.shape == scores.shape and decided.any() and close(labels[decided], scores[decided] > 0)
