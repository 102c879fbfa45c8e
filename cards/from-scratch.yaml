title: From scratch
description: The course's methods as functions to write, and the scikit-learn calls for them.
tags: [coding]

setup: |
  import random

cards:
  - id: gini
    tags: [gini]
    needs: [tree-drills/candidate-thresholds, decision-trees/gain-never-negative]
    lesson: |
      **Writing it yourself**

      You understand a method once you can code it. These cards ask for a short Python function. Yours is run beside a model solution on a few inputs, and must give the same values.

      Here is the kind of thing. The share of the commonest class:

      ```python
      def top_share(counts):
          n = sum(counts)
          return max(c / n for c in counts)
      ```

      Plain Python is enough, and you may import `math`, `random` or `collections`. You can try your code before you hand it in: the keys are under the prompt.
    question: Write `gini(counts)`, the Gini impurity of a node with these class counts.
    code: counts = random.sample(range(1, 50), 3)
    starter: |
      def gini(counts):
          ...
    solution: |
      def gini(counts):
          n = sum(counts)
          return 1 - sum((c / n) ** 2 for c in counts)
    tests:
      - gini([3, 1])
      - gini([7, 0])
      - gini(counts)

  - id: entropy
    tags: [entropy]
    needs: [tree-drills/leaves-of-a-full-tree, gini]
    question: Write `entropy(counts)`, in bits. A class with a count of 0 adds nothing.
    code: counts = random.sample(range(1, 50), 3)
    starter: |
      from math import log2

      def entropy(counts):
          ...
    solution: |
      from math import log2

      def entropy(counts):
          n = sum(counts)
          return -sum(c / n * log2(c / n) for c in counts if c)
    tests:
      - entropy([4, 4])
      - entropy([7, 0])
      - entropy(counts)

  - id: split-impurity
    tags: [gain]
    needs: [tree-drills/variance-reduction, decision-trees/greedy-blind-spot, gini]
    question: >-
      Write `split_impurity(left, right)`, the weighted Gini impurity of two leaves, from their
      class counts. `gini(counts)` is given.
    code: |
      from flashtree.tree import gini

      left, right = random.sample(range(1, 9), 2), random.sample(range(10, 30), 2)
    starter: |
      def split_impurity(left, right):
          ...
    solution: |
      def split_impurity(left, right):
          m, n = sum(left), sum(right)
          return (m * gini(left) + n * gini(right)) / (m + n)
    tests:
      - split_impurity([1, 1], [0, 6])
      - split_impurity([2, 1, 1], [0, 5, 3])
      - split_impurity(left, right)

  - id: thresholds
    tags: [thresholds]
    needs: [tree-drills/variance-reduction, decision-trees/greedy-blind-spot, gini]
    question: >-
      Write `thresholds(values)`, the candidate thresholds for a feature with these values, as a
      rising list.
    code: values = random.choices(range(1, 12), k=7)
    starter: |
      def thresholds(values):
          ...
    solution: |
      def thresholds(values):
          distinct = sorted(set(values))
          return [(a + b) / 2 for a, b in zip(distinct, distinct[1:])]
    tests:
      - thresholds([4, 1, 2])
      - thresholds([3, 3, 8])
      - thresholds([5])
      - thresholds(values)

  - id: predict
    tags: [basics]
    needs: [tree-drills/next-leaf, tree-drills/regression-prediction, gini]
    question: |
      Write `predict(tree, row)`. A split is a tuple `(feature, threshold, left, right)`, where `feature` is a position in `row`. Anything else is a leaf's prediction.

      `predict((0, 5, "small", "large"), [3])` gives `"small"`.
    code: |
      a, b = random.sample(range(2, 9), 2)
      tree = (1, a, "A", (0, b, "B", "C"))
    starter: |
      def predict(tree, row):
          ...
    solution: |
      def predict(tree, row):
          while isinstance(tree, tuple):
              feature, threshold, left, right = tree
              tree = left if row[feature] <= threshold else right
          return tree
    tests:
      - predict((0, 5, "small", "large"), [3])
      - predict((0, 5, "small", "large"), [5])
      - predict("only", [1])
      - '[predict(tree, [x, y]) for x in (1, 9) for y in (1, 9)]'

  - id: best-threshold
    tags: [thresholds]
    needs: [tree-drills/choose-a-depth, tree-drills/regression-prediction, gini]
    question: >-
      Write `best_threshold(x, y)` for one feature `x` and the labels `y`: the midpoint with the
      lowest weighted Gini impurity. `x` is in any order. `gini_of(labels)` is given.
    code: |
      from flashtree.tree import gini

      def gini_of(labels):
          labels = list(labels)
          return gini([labels.count(label) for label in set(labels)])

      # In these patterns one cut is best.
      pattern = random.choice(["AAAAABA", "AABBAAB", "AAAAABAB", "AAABBAAB"])
      rows = list(zip(sorted(random.sample(range(1, 30), len(pattern))), pattern))
      x, y = map(list, zip(*random.sample(rows, len(rows))))
    starter: |
      def best_threshold(x, y):
          ...
    solution: |
      def best_threshold(x, y):
          def cost(t):
              left = [b for a, b in zip(x, y) if a <= t]
              right = [b for a, b in zip(x, y) if a > t]
              return len(left) * gini_of(left) + len(right) * gini_of(right)

          xs = sorted(set(x))
          return min(((a + b) / 2 for a, b in zip(xs, xs[1:])), key=cost)
    tests:
      - best_threshold([1, 2, 6], ["A", "A", "B"])
      - best_threshold([1, 2, 3, 4, 5, 6, 7], list("AABBAAB"))
      - best_threshold([1, 2, 3, 4, 5, 6, 7], list("AAAAABA"))
      - best_threshold([9, 1, 5, 1], list("BABA"))
      - best_threshold(x, y)

  - id: variance-gain
    tags: [regression]
    needs: [tree-drills/bias-and-variance, gini]
    question: >-
      Write `variance_gain(left, right)`: by how much a split into these two lists of targets lowers
      the variance. Divide by n, as a tree does.
    code: left, right = random.sample(range(1, 20), 3), random.sample(range(20, 50), 5)
    starter: |
      def variance_gain(left, right):
          ...
    solution: |
      def variance_gain(left, right):
          def squares(y):
              mean = sum(y) / len(y)
              return sum((v - mean) ** 2 for v in y)

          both = left + right
          return (squares(both) - squares(left) - squares(right)) / len(both)
    tests:
      - variance_gain([1, 3], [7, 9])
      - variance_gain([5], [1, 2, 3])
      - variance_gain(left, right)

  - id: grow
    tags: [growth]
    needs: [tree-drills/cost-of-a-tree, gini]
    question: >-
      Write `grow(x, y, depth)` for one feature. Return the commonest label if `depth` is 0 or `y`
      is pure. Otherwise return `(threshold, left, right)`, with each side grown in turn.
      `best_threshold(x, y)` is given.
    code: |
      from flashtree.tree import DecisionTreeClassifier

      def best_threshold(x, y):
          return DecisionTreeClassifier(max_depth=1).fit([[v] for v in x], y).root_.threshold

      x = sorted(random.sample(range(1, 40), 9))
      y = list("BAAAAACCC")
    starter: |
      def grow(x, y, depth):
          ...
    solution: |
      def grow(x, y, depth):
          if depth == 0 or len(set(y)) == 1:
              return max(y, key=y.count)
          t = best_threshold(x, y)

          def side(is_left):
              rows = [i for i, v in enumerate(x) if (v <= t) == is_left]
              return grow([x[i] for i in rows], [y[i] for i in rows], depth - 1)

          return t, side(True), side(False)
    tests:
      - grow([1, 2, 3], ["B", "A", "A"], 0)
      - grow([1, 2, 6], ["A", "A", "B"], 3)
      - grow(x, y, 1)
      - grow(x, y, 5)

  - id: importances
    tags: [importance]
    needs: [tree-drills/importances, decision-trees/prune-or-stop, gini]
    question: >-
      Write `importances(splits)`. Each split is `(feature, rows, gain)`. Return a dict from each
      feature to its importance.
    code: |
      gains = random.sample([0.04, 0.06, 0.1, 0.12, 0.22], 3)
      splits = list(zip(["age", "income", "age"], [100, 70, 30], gains))
    starter: |
      def importances(splits):
          ...
    solution: |
      def importances(splits):
          total = sum(rows * gain for _, rows, gain in splits)
          shares = {}
          for feature, rows, gain in splits:
              shares[feature] = shares.get(feature, 0) + rows * gain / total
          return shares
    tests:
      - importances([("a", 10, 0.2)])
      - importances([("a", 10, 0.2), ("b", 5, 0.2)])
      - importances(splits)

  - id: fit-and-score
    tags: [scikit-learn]
    needs: [tree-drills/candidates-at-the-root, decision-trees/slow-lopsided-tree]
    lesson: |
      **Trees in scikit-learn**

      Every model there is used in the same three steps: make it with its hyperparameters, `fit` it, then ask it. `X` is a list of rows, and `y` is their targets.

      ```python
      from sklearn.tree import DecisionTreeClassifier

      model = DecisionTreeClassifier(max_depth=2, random_state=0)
      model.fit(X, y)
      model.predict([[5, 3]])        # a class for each row
      model.predict_proba([[5, 3]])  # a probability for each class
      model.score(X_new, y_new)      # the accuracy
      ```

      `DecisionTreeRegressor` is its twin. `random_state` fixes any random choice, such as between tied splits. What was learnt ends in an underscore: `classes_`, `feature_importances_`.
    question: >-
      Write `accuracy(X, y, X_new, y_new, depth)`. Fit a scikit-learn tree of at most that depth on
      `X` and `y`, and return its accuracy on the new rows.
    code: |
      X, y = [[v] for v in range(0, 90, 10)], list("BAAAAACCC")
      X_new, y_new = [[random.randint(0, 4)], [22], [41], [78]], list("BAAA")
    starter: |
      from sklearn.tree import DecisionTreeClassifier

      def accuracy(X, y, X_new, y_new, depth):
          ...
    solution: |
      from sklearn.tree import DecisionTreeClassifier

      def accuracy(X, y, X_new, y_new, depth):
          model = DecisionTreeClassifier(max_depth=depth).fit(X, y)
          return model.score(X_new, y_new)
    tests:
      - accuracy(X, y, X_new, y_new, 1)
      - accuracy(X, y, X_new, y_new, 2)

  - id: k-fold-indices
    tags: [cross-validation]
    needs: [evaluation/stratified-fold, gini]
    question: |
      Write `folds(n, k)`: the row numbers 0 to n − 1, in order, cut into k lists. If they do not divide evenly, the first folds get one row more.

      `folds(5, 2)` gives `[[0, 1, 2], [3, 4]]`.
    code: n, k = random.choice([7, 11, 13, 14]), random.randint(3, 5)
    starter: |
      def folds(n, k):
          ...
    solution: |
      def folds(n, k):
          size, extra = divmod(n, k)
          starts = [i * size + min(i, extra) for i in range(k + 1)]
          return [list(range(a, b)) for a, b in zip(starts, starts[1:])]
    tests:
      - folds(4, 2)
      - folds(5, 2)
      - folds(8, 3)
      - folds(n, k)

  - id: confusion
    tags: [confusion]
    needs: [evaluation/precision, gini]
    question: >-
      Write `confusion(actual, predicted)` for two lists of 0s and 1s. Return `(tp, fp, fn, tn)`.
    code: actual, predicted = random.choices([0, 1], k=12), random.choices([0, 1], k=12)
    starter: |
      def confusion(actual, predicted):
          ...
    solution: |
      def confusion(actual, predicted):
          pairs = list(zip(actual, predicted))
          return tuple(map(pairs.count, [(1, 1), (0, 1), (1, 0), (0, 0)]))
    tests:
      - confusion([1, 0, 0], [1, 1, 1])
      - confusion([1, 1, 0], [0, 0, 0])
      - confusion(actual, predicted)

  - id: f1
    tags: [precision-recall]
    needs: [evaluation/balanced-accuracy, gini]
    question: >-
      Write `f1(actual, predicted)` for two lists of 0s and 1s. Return 0 if there are no true
      positives.
    code: actual, predicted = [1, *random.choices([0, 1], k=11)], [1, *random.choices([0, 1], k=11)]
    starter: |
      def f1(actual, predicted):
          ...
    solution: |
      def f1(actual, predicted):
          tp = sum(a and p for a, p in zip(actual, predicted))
          return 2 * tp / (sum(actual) + sum(predicted)) if tp else 0
    tests:
      - f1([1, 0, 0, 0], [1, 1, 1, 0])
      - f1([1, 0], [0, 0])
      - f1([0, 0], [0, 0])
      - f1(actual, predicted)

  - id: auc
    tags: [roc]
    needs: [evaluation/average-precision, gini]
    question: >-
      Write `auc(actual, scores)`: the share of (positive, negative) pairs in which the positive has
      the higher score. A tie counts half.
    code: actual, scores = random.sample([0, 0, 0, 0, 1, 1, 1], 7), random.choices(range(1, 6), k=7)
    starter: |
      def auc(actual, scores):
          ...
    solution: |
      def auc(actual, scores):
          pos = [s for a, s in zip(actual, scores) if a]
          neg = [s for a, s in zip(actual, scores) if not a]
          wins = sum((p > n) + (p == n) / 2 for p in pos for n in neg)
          return wins / (len(pos) * len(neg))
    tests:
      - auc([0, 0, 1], [0.1, 0.4, 0.8])
      - auc([0, 1], [0.5, 0.5])
      - auc(actual, scores)

  - id: log-loss
    tags: [log-loss]
    needs: [evaluation/calibration-gap, gini]
    question: >-
      Write `log_loss(actual, p)`, where `actual` holds 0s and 1s, and `p` holds each row's
      probability of class 1.
    code: |
      actual = random.choices([0, 1], k=5)
      p = [random.randint(5, 95) / 100 for _ in actual]
    starter: |
      from math import log

      def log_loss(actual, p):
          ...
    solution: |
      from math import log

      def log_loss(actual, p):
          costs = [-log(q if a else 1 - q) for a, q in zip(actual, p)]
          return sum(costs) / len(costs)
    tests:
      - log_loss([1], [0.5])
      - log_loss([1, 0], [0.8, 0.1])
      - log_loss(actual, p)

  - id: r-squared
    tags: [regression-scores]
    needs: [evaluation/r-squared, gini]
    question: Write `r_squared(y, predicted)` for two lists of numbers.
    code: |
      y = random.sample(range(10, 50), 5)
      predicted = [v + random.randint(-3, 6) for v in y]
    starter: |
      def r_squared(y, predicted):
          ...
    solution: |
      def r_squared(y, predicted):
          mean = sum(y) / len(y)
          model = sum((a - p) ** 2 for a, p in zip(y, predicted))
          return 1 - model / sum((a - mean) ** 2 for a in y)
    tests:
      - r_squared([1, 2, 3], [1, 2, 4])
      - r_squared([1, 2, 3], [3, 2, 1])
      - r_squared(y, predicted)

  - id: cross-validate
    tags: [cross-validation]
    needs: [evaluation/grid-fits, gini]
    question: >-
      Write `cv_accuracy(X, y, depth)`: the mean 3-fold accuracy of a tree of at most that depth.
      `cross_val_score(model, X, y, cv=k)` gives an array of the k folds' scores.
    code: |
      X = [[v] for v in (1, 12, 23, 31, 44, 50, 63, 71, 84, 90, 101, 115)]
      y = list("AAABABBBCBCC")
    starter: |
      from sklearn.model_selection import cross_val_score
      from sklearn.tree import DecisionTreeClassifier

      def cv_accuracy(X, y, depth):
          ...
    solution: |
      from sklearn.model_selection import cross_val_score
      from sklearn.tree import DecisionTreeClassifier

      def cv_accuracy(X, y, depth):
          model = DecisionTreeClassifier(max_depth=depth)
          return cross_val_score(model, X, y, cv=3).mean()
    tests:
      - cv_accuracy(X, y, 1)
      - cv_accuracy(X, y, 2)

  - id: bootstrap
    tags: [bootstrap]
    needs: [forests/soft-vote, gini]
    question: >-
      Write `bootstrap(rows, rng)`, which returns a bootstrap sample as a list. Draw each row's
      position with `rng.randrange(n)`, which gives a number from 0 to n − 1.
    code: seed = random.randrange(1000)
    starter: |
      def bootstrap(rows, rng):
          ...
    solution: |
      def bootstrap(rows, rng):
          return [rows[rng.randrange(len(rows))] for _ in rows]
    tests:
      - bootstrap(list("abcd"), random.Random(0))
      - bootstrap([10, 20, 30, 40, 50, 60], random.Random(seed))

  - id: soft-vote
    tags: [bagging]
    needs: [forests/oob-prediction, gini]
    question: >-
      Write `soft_vote(trees)`. Each item is one tree's list of class probabilities for a row.
      Return the position of the class with the highest mean probability.
    code: trees = [random.sample([0.11, 0.3, 0.59], 3), random.sample([0.02, 0.25, 0.73], 3)]
    starter: |
      def soft_vote(trees):
          ...
    solution: |
      def soft_vote(trees):
          totals = [sum(column) for column in zip(*trees)]
          return totals.index(max(totals))
    tests:
      - soft_vote([[0.6, 0.4], [0.6, 0.4], [0.1, 0.9]])
      - soft_vote([[0.9, 0.1], [0.2, 0.8], [0.2, 0.8]])
      - soft_vote([[0.2, 0.1, 0.7]])
      - soft_vote(trees)

  - id: oob-predictions
    tags: [out-of-bag]
    needs: [forests/variance-of-average, gini]
    question: >-
      Write `oob_prediction(row, samples, predictions)`. `samples[t]` lists the rows that tree t was
      trained on, and `predictions[t]` is its prediction for `row`. Return `None` if every tree saw
      the row.
    code: |
      samples = [random.choices(range(4), k=4) for _ in range(5)]
      predictions = random.sample(range(10, 40), 5)
    starter: |
      def oob_prediction(row, samples, predictions):
          ...
    solution: |
      def oob_prediction(row, samples, predictions):
          unseen = [p for s, p in zip(samples, predictions) if row not in s]
          return sum(unseen) / len(unseen) if unseen else None
    tests:
      - oob_prediction(0, [[0, 1], [1, 1], [1, 1]], [10, 20, 40])
      - oob_prediction(1, [[0, 1], [1, 1]], [10, 20])
      - '[oob_prediction(row, samples, predictions) for row in range(4)]'

  - id: forest-oob
    tags: [forest-settings]
    needs: [forests/too-many-trees, gini]
    question: >-
      Write `oob_accuracy(X, y, trees)`. Fit a scikit-learn forest with that many trees and
      `random_state=0`, and return its out-of-bag accuracy.
    code: |
      X = [[v, v * 7 % 5] for v in range(24)]
      y = [int(v >= 12) ^ (v % 5 == 0) for v in range(24)]
    starter: |
      from sklearn.ensemble import RandomForestClassifier

      def oob_accuracy(X, y, trees):
          ...
    solution: |
      from sklearn.ensemble import RandomForestClassifier

      def oob_accuracy(X, y, trees):
          forest = RandomForestClassifier(trees, oob_score=True, random_state=0)
          return forest.fit(X, y).oob_score_
    tests:
      - oob_accuracy(X, y, 15)

  - id: permutation-importance
    tags: [permutation]
    needs: [forests/shared-importance, gini]
    question: >-
      Write `importance(score, X, column, order)`: `score(X)` less the score after shuffling that
      column, so that row i gets the value of row `order[i]`. Leave `X` unchanged.
    code: |
      X = [[v, random.randint(0, 9)] for v in random.sample(range(10), 4)]
      targets = [2 * a + b for a, b in X]

      def score(rows):
          return -sum(abs(2 * a + b - t) for (a, b), t in zip(rows, targets)) + 10

      def checked(importance, column):
          rows = [list(row) for row in X]
          return importance(score, rows, column, [1, 2, 0, 3]), rows == X
    starter: |
      def importance(score, X, column, order):
          ...
    solution: |
      def importance(score, X, column, order):
          shuffled = [list(row) for row in X]
          for row, source in zip(shuffled, order):
              row[column] = X[source][column]
          return score(X) - score(shuffled)
    tests:
      - 'importance(lambda rows: rows[0][0], [[5, 1], [3, 2]], 0, [1, 0])'
      - 'importance(lambda rows: rows[0][0], [[5, 1], [3, 2]], 1, [1, 0])'
      - checked(importance, 0)

  - id: adaboost-weights
    tags: [adaboost]
    needs: [boosting/first-residuals, gini]
    question: >-
      Write `reweight(weights, wrong)` for one round of two-class AdaBoost. `wrong[i]` says whether
      the stump missed row i. The weights sum to 1, before and after.
    code: |
      weights = random.sample([0.05, 0.1, 0.15, 0.3, 0.4], 5)
      wrong = [weight in (0.05, 0.15) for weight in weights]
    starter: |
      def reweight(weights, wrong):
          ...
    solution: |
      def reweight(weights, wrong):
          e = sum(w for w, missed in zip(weights, wrong) if missed)
          return [
              w / (2 * e) if missed else w / (2 * (1 - e))
              for w, missed in zip(weights, wrong)
          ]
    tests:
      - reweight([0.25] * 4, [True, False, False, False])
      - reweight(weights, wrong)

  - id: boosting-round
    tags: [residuals]
    needs: [boosting/early-stopping, gini]
    question: >-
      Write `boost(x, y, predicted, threshold, rate)`, one round under squared error. A stump splits
      at `x <= threshold`, and each leaf gives its mean residual. Return the new predictions.
    code: |
      x, y = [1, 2, 3, 4, 5], random.sample(range(10, 40), 5)
      predicted = random.sample(range(20, 30), 5)
    starter: |
      def boost(x, y, predicted, threshold, rate):
          ...
    solution: |
      def boost(x, y, predicted, threshold, rate):
          leaves = {True: [], False: []}
          for v, target, p in zip(x, y, predicted):
              leaves[v <= threshold].append(target - p)
          step = {side: sum(r) / len(r) for side, r in leaves.items()}
          return [p + rate * step[v <= threshold] for v, p in zip(x, predicted)]
    tests:
      - boost([1, 2], [10, 20], [15, 15], 1.5, 0.1)
      - boost(x, y, predicted, 2, 0.5)

  - id: boosted-probability
    tags: [log-odds]
    needs: [boosting/pseudo-residuals, gini]
    question: >-
      Write `probability(start, rate, outputs)`: a boosted classifier's probability of class 1, from
      its starting log-odds, its learning rate and its trees' outputs for a row.
    code: outputs = random.sample([-2, -1, 1, 2, 3, 4], 4)
    starter: |
      from math import exp

      def probability(start, rate, outputs):
          ...
    solution: |
      from math import exp

      def probability(start, rate, outputs):
          return 1 / (1 + exp(-(start + rate * sum(outputs))))
    tests:
      - probability(0, 0.5, [1, 1])
      - probability(-1, 0.1, [])
      - probability(0.4, 0.2, outputs)

  - id: xgboost-gain
    tags: [xgboost]
    needs: [boosting/histogram-subtraction, gini]
    question: >-
      Write `gain(left, right, lam)`, XGBoost's gain without the ½. Each side is a list of `(g, h)`
      pairs, one for each row.
    code: |
      left = [(-random.randint(1, 9) / 10, 0.25) for _ in range(3)]
      right = [(random.randint(1, 9) / 10, 0.16) for _ in range(2)]
    starter: |
      def gain(left, right, lam):
          ...
    solution: |
      def gain(left, right, lam):
          def score(rows):
              G, H = map(sum, zip(*rows))
              return G**2 / (H + lam)

          return score(left) + score(right) - score(left + right)
    tests:
      - gain([(-2, 1)], [(3, 1), (1, 1)], 0)
      - gain([(-2, 1)], [(3, 1), (1, 1)], 1)
      - gain(left, right, 2)

  - id: best-round
    tags: [learning-rate]
    needs: [boosting/min-child-weight, gini]
    question: >-
      Write `best_round(losses, patience)`. Go through the validation losses, and stop once
      `patience` rounds in a row bring no new lowest. Return the best round seen, counting from 1.
    code: losses = [50, *random.choices(range(35, 50), k=9)]
    starter: |
      def best_round(losses, patience):
          ...
    solution: |
      def best_round(losses, patience):
          best = 0
          for i, loss in enumerate(losses):
              if loss < losses[best]:
                  best = i
              elif i - best >= patience:
                  break
          return best + 1
    tests:
      - best_round([9, 7, 5], 2)
      - best_round([9, 7, 8, 8, 1], 2)
      - best_round([9, 7, 8, 6, 6], 2)
      - best_round(losses, 3)

  - id: grid-search
    tags: [boosting-settings]
    needs: [boosting/bias-or-variance, gini]
    question: >-
      Write `best_depth(X, y, depths)`. Use `GridSearchCV(model, grid, cv=3)` to choose `max_depth`
      for the model given, and return the winner from its `best_params_`.
    code: |
      from sklearn.ensemble import GradientBoostingRegressor

      model = GradientBoostingRegressor(n_estimators=5, learning_rate=0.5, random_state=0)
      X = [[a, b] for _ in range(3) for a in (0, 1) for b in (0, 1)]
      y = [10 * a * b + a for a, b in X]
    starter: |
      from sklearn.model_selection import GridSearchCV

      def best_depth(X, y, depths):
          ...  # `model` is a GradientBoostingRegressor
    solution: |
      from sklearn.model_selection import GridSearchCV

      def best_depth(X, y, depths):
          search = GridSearchCV(model, {"max_depth": depths}, cv=3)
          return search.fit(X, y).best_params_["max_depth"]
    tests:
      - best_depth(X, y, [1, 2])
      - best_depth(X, y, [3, 1])
