"""Simulated learners: how each card's memory fades, and what an answer does to it."""

from collections.abc import Sequence
from math import exp, log, sqrt
from random import Random
from statistics import NormalDist
from typing import NamedTuple, Protocol

from fsrs.scheduler import DEFAULT_PARAMETERS

from flashtree.scheduling.model import Grade

# Cumulative shares. First answers: 24% Again, 9% Hard, 50% Good, 17% Easy.
FIRST_GRADES = ((0.24, Grade.AGAIN), (0.33, Grade.HARD), (0.83, Grade.GOOD), (1.0, Grade.EASY))
PASS_GRADES = ((0.22, Grade.HARD), (0.85, Grade.GOOD), (1.0, Grade.EASY))


class Memory(Protocol):
    """One learner's memory of one card."""

    def recall(self, days: int) -> float:
        """The chance of a pass this long after the last answer."""

    def days_known(self, days: int) -> float:
        """That chance, integrated from the last answer over this many days."""

    def fluency(self, rng: Random) -> float:
        """How easy an answer feels, from 0 to 1; it picks the grade."""

    def learn(self, grade: Grade) -> None:
        """Take in the first answer. A miss includes the repeat that follows it."""

    def review(self, grade: Grade, days: int) -> None:
        """Take in a later answer. A miss includes the repeat that follows it."""


class FsrsMemory:
    """FSRS-6's own equations; a test holds them equal to the `fsrs` package."""

    def __init__(self, weights: Sequence[float]) -> None:
        self.weights = weights
        self.decay = weights[20]
        self.factor: float = 0.9 ** (-1 / self.decay) - 1
        self.stability = self.difficulty = 0.0

    def recall(self, days: int) -> float:
        return float((1 + self.factor * days / self.stability) ** -self.decay)

    def days_known(self, days: int) -> float:
        rate, power = self.factor / self.stability, 1 - self.decay
        return float((1 + rate * days) ** power - 1) / (rate * power)

    def fluency(self, rng: Random) -> float:
        return rng.random()

    def learn(self, grade: Grade) -> None:
        self.stability = self.weights[grade - 1]
        self.difficulty = min(max(self._first_difficulty(grade), 1), 10)
        self._settle(grade)

    def review(self, grade: Grade, days: int) -> None:
        w, stability, forgotten = self.weights, self.stability, 1 - self.recall(days)
        if grade == Grade.AGAIN:
            left = w[11] * self.difficulty ** -w[12] * ((stability + 1) ** w[13] - 1)
            stability = min(left * exp(w[14] * forgotten), stability / exp(w[17] * w[18]))
        else:
            gain = exp(w[8]) * (11 - self.difficulty) * stability ** -w[9]
            by_grade = (w[15], 1, w[16])[grade - Grade.HARD]
            stability *= 1 + gain * (exp(w[10] * forgotten) - 1) * by_grade
        self.stability = max(stability, 0.001)
        self._update_difficulty(grade)
        self._settle(grade)

    def _settle(self, grade: Grade) -> None:
        """A missed card is asked again that day, and passed."""
        if grade == Grade.AGAIN:
            w = self.weights
            self.stability *= max(1, exp(w[17] * w[18]) * self.stability ** -w[19])
            self._update_difficulty(Grade.GOOD)

    def _first_difficulty(self, grade: Grade) -> float:
        return self.weights[4] - exp(self.weights[5] * (grade - 1)) + 1

    def _update_difficulty(self, grade: Grade) -> None:
        w = self.weights
        moved = self.difficulty - w[6] * (grade - 3) * (10 - self.difficulty) / 9
        reverted = w[7] * self._first_difficulty(Grade.EASY) + (1 - w[7]) * moved
        self.difficulty = min(max(reverted, 1), 10)


class HalfLifeMemory:
    """Not FSRS's model: exponential forgetting, and a fixed ease that no scheduler is told."""

    def __init__(self, first_half_life: float, growth: float, rng: Random) -> None:
        self.ease_score = rng.gauss()
        ease = exp(0.4 * self.ease_score)
        self.half_life = self.first_half_life = first_half_life * ease
        self.growth = growth * ease

    def recall(self, days: int) -> float:
        return float(0.5 ** (days / self.half_life))

    def days_known(self, days: int) -> float:
        return (1 - self.recall(days)) * self.half_life / log(2)

    def fluency(self, rng: Random) -> float:
        return NormalDist().cdf(0.6 * self.ease_score + 0.8 * rng.gauss())

    def learn(self, grade: Grade) -> None:
        self.half_life = self.first_half_life * (0.4, 0.7, 1, 2.5)[grade - 1]

    def review(self, grade: Grade, days: int) -> None:
        if grade == Grade.AGAIN:
            self.half_life = max(0.4 * self.first_half_life, 0.3 * self.half_life)
        else:
            # The gain follows the gap that was survived, and levels off for very long gaps.
            self.half_life += self.growth * days / sqrt(1 + days / self.half_life)


class FsrsLearner(NamedTuple):
    weights: tuple[float, ...]

    def memory(self, rng: Random) -> Memory:
        return FsrsMemory(self.weights)


class HalfLifeLearner(NamedTuple):
    first_half_life: float
    growth: float

    def memory(self, rng: Random) -> Memory:
        return HalfLifeMemory(self.first_half_life, self.growth, rng)


Learner = FsrsLearner | HalfLifeLearner

# Factors on FSRS's default first stabilities and growth per pass; the forgetting curve's decay.
FSRS_KINDS = {
    "very weak": (0.25, 0.3, 0.45),
    "weak": (0.5, 0.55, 0.25),
    "average": (1.0, 1.0, DEFAULT_PARAMETERS[20]),
    "strong": (2.5, 1.5, DEFAULT_PARAMETERS[20]),
}
KINDS = (*FSRS_KINDS, "half-life")


def draw_learner(kind: str, seed: int) -> Learner:
    """A learner of this kind; each seed varies the traits by some 15%."""
    rng = Random(f"{kind} {seed}")
    start_luck, growth_luck = rng.lognormvariate(0, 0.15), rng.lognormvariate(0, 0.15)
    if kind not in FSRS_KINDS:
        return HalfLifeLearner(20 * start_luck, 8 * growth_luck)
    start, growth, decay = FSRS_KINDS[kind]
    weights = list(DEFAULT_PARAMETERS)
    weights[:4] = [first * start * start_luck for first in weights[:4]]
    weights[8] += log(growth * growth_luck)
    weights[20] = decay
    return FsrsLearner(tuple(weights))


def first_answer(memory: Memory, rng: Random) -> Grade:
    grade = _grade_for(memory.fluency(rng), FIRST_GRADES)
    memory.learn(grade)
    return grade


def later_answer(memory: Memory, days: int, rng: Random) -> Grade:
    passed, fluency = rng.random() < memory.recall(days), memory.fluency(rng)
    grade = _grade_for(fluency, PASS_GRADES) if passed else Grade.AGAIN
    memory.review(grade, days)
    return grade


def _grade_for(fluency: float, shares: Sequence[tuple[float, Grade]]) -> Grade:
    return next(grade for share, grade in shares if fluency <= share)
