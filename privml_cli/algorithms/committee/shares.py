"""How large each class is among the unlabelled items. The given labels need not show it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, softmax

#: Predicted class sizes are more even than true ones, by about this factor in their logarithms.
FLATTENING = 1.8
BALANCING_STEPS = 20
#: With less belief in the departure than this, no class is taken to hold most of the pool.
LEAST_BELIEF = 0.25
#: The shares that a class may have beside all others, even in their logits.
SHARES = expit(np.linspace(-4.6, 4.6, 184))
#: The prior odds that the labels have the pool's own share.
REPRESENTATIVE = 0.2
EM_STEPS = 300
#: Evenly spaced quantiles, this many, stand for the items of a larger pool.
MOST_ITEMS = 5000


@dataclass(frozen=True)
class ClassShares:
    """The share of each class among the unlabelled items, and how firmly to hold to it (0 to 1)."""

    shares: np.ndarray
    firmness: float

    def probabilities(self, logits: np.ndarray, unlabelled: np.ndarray) -> np.ndarray:
        """The softmax, with each class scaled towards its share by relaxed Sinkhorn steps."""
        odds = softmax(logits.astype(float), axis=1)
        pool, scale = odds[unlabelled], np.ones(len(self.shares))
        for _ in range(BALANCING_STEPS):
            mass = (1 / (pool @ scale)) @ pool / len(pool)
            scale = (self.shares / mass) ** self.firmness
        return odds * scale / (odds @ scale)[:, None]


def estimate_shares(probabilities: np.ndarray, labels_per_class: np.ndarray) -> ClassShares:
    """The labelled items' shares, unless the predictions depart from them by more than chance.

    A class's predicted log share varies by about (1 − mean confidence) / (its labels) with the
    choice of those labels. Only the spread beyond that is believed (empirical Bayes).

    A class that holds most of the pool gets an estimate of its own, which is held firmly: even a
    small part of such a class, taken for another, outnumbers that other's true members.
    """
    given = np.log(labels_per_class)
    departure = np.log(probabilities.mean(axis=0)) - given
    departure -= departure.mean()
    noise = max(1 - probabilities.max(axis=1).mean(), 1e-6) / labels_per_class
    signal = max(departure.var(ddof=1) - noise.mean(), 0)
    belief = signal / (signal + noise)
    shares = softmax(given + FLATTENING * belief * departure)
    if belief.mean() > LEAST_BELIEF:
        top = shares.argmax()
        sides = np.array([labels_per_class[top], np.delete(labels_per_class, top).sum()])
        if (share := _share_against_rest(probabilities[:, top], sides)) > max(0.5, shares[top]):
            others = shares * (1 - share) / (1 - shares[top])
            return ClassShares(np.where(np.arange(len(shares)) == top, share, others), firmness=1)
    return ClassShares(shares, 0.95 - 0.6 * belief.mean() ** 2)


def _share_against_rest(p: np.ndarray, given: np.ndarray) -> float:
    """The posterior median of a class's share, from its probabilities p and both sides' labels.

    The likeliest share comes from EM (Saerens et al. 2002). Its error is that of p's mean on each
    side, as so few labels would measure it, over the gap between the two means. That variance
    counts twice, because the same labels also fitted p.
    """
    p = np.sort(p.astype(float))[:: 1 + len(p) // MOST_ITEMS].clip(1e-6, 1 - 1e-6)
    likeliest = labels_share = given[0] / given.sum()
    evidence = logit(p) - logit(labels_share)
    for _ in range(EM_STEPS):
        inside = expit(evidence + logit(likeliest))
        likeliest = inside.mean().clip(SHARES[0], SHARES[-1])
    sides = np.column_stack([inside / inside.sum(), (1 - inside) / (1 - inside).sum()])
    means = p @ sides
    errors = (p**2 @ sides - means**2) / given / max(means[0] - means[1], 1e-3) ** 2
    shares = np.sort(np.append(SHARES, labels_share))
    variance = 2 * (shares**2 * errors[0] + (1 - shares) ** 2 * errors[1]) + 1e-6
    prior = np.where(shares == labels_share, REPRESENTATIVE, 1 / len(SHARES))
    misfit = np.log(variance) + (shares - likeliest) ** 2 / variance
    posterior = softmax(np.log(prior) - misfit / 2)
    return float(shares[np.searchsorted(posterior.cumsum(), 0.5)])
