title: From scratch
description: The course's methods as functions to write, and the scikit-learn calls for them.
tags: [coding]

setup: |
  import random

cards:
  - id: gini
    tags: [gini]
    needs:
      - tree-drills/candidate-thresholds
      - decision-trees/midpoint-thresholds
      - tree-drills/best-threshold
      - decision-trees/gain-never-negative
    lesson: |
      **Writing it yourself**

      You understand a method once you can code it. These cards ask for a short Python function. Yours is run beside a model solution on a few inputs, and must give the same values.

      Here is the kind of thing. The share of the commonest class:

      ```python
      def top_share(counts):
          n = sum(counts)
          return max(c / n for c in counts)
      ```

      In Python a power is `**`, not `^`. You may import `math`, `random` or `collections`. You can try your code before you hand it in: the keys are listed beside the editor.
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
    needs:
      - tree-drills/leaves-of-a-full-tree
      - decision-trees/greedy-growth
      - decision-trees/iris-root
      - decision-trees/greedy-blind-spot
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
    needs:
      - tree-drills/variance-reduction
      - decision-trees/regressor
      - decision-trees/regression-leaves
      - decision-trees/default-criteria
      - decision-trees/regressor-median
      - tree-drills/leaf-value
      - tree-drills/regression-prediction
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
    needs:
      - tree-drills/variance-reduction
      - decision-trees/regressor
      - decision-trees/regression-leaves
      - decision-trees/default-criteria
      - decision-trees/regressor-median
      - tree-drills/leaf-value
      - tree-drills/regression-prediction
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
    needs: [tree-drills/next-leaf, tree-drills/regression-prediction]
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
    needs:
      - tree-drills/choose-a-depth
      - decision-trees/non-parametric
      - decision-trees/perfect-training-score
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
    needs:
      - tree-drills/bias-and-variance
      - decision-trees/hyperparameter-effects
      - decision-trees/diagnose-the-gap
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

  - id: best-split
    tags: [thresholds]
    needs: [tree-drills/cost-of-a-tree, decision-trees/prune-or-stop]
    question: >-
      Write `best_split(X, y)`, which tries every feature and returns `(feature, threshold)`.
      `best_cut(values, y)` is given. It returns one feature's best `(impurity, threshold)`, or
      `None` if its values are all equal.
    code: |
      from flashtree.tree import DecisionTreeClassifier

      def best_cut(values, y):
          root = DecisionTreeClassifier(max_depth=1).fit([[v] for v in values], y).root_
          return None if root.is_leaf else (root.impurity - root.gain, root.threshold)

      y = list("AAABBB")
      columns = [sorted(random.sample(range(20, 40), 6)), [1, 4, 5, 2, 3, 6], [7] * 6]
      X = [list(row) for row in zip(*random.sample(columns, 3))]
    starter: |
      def best_split(X, y):
          ...
    solution: |
      def best_split(X, y):
          cuts = [best_cut(values, y) for values in zip(*X)]
          usable = [feature for feature, cut in enumerate(cuts) if cut]
          feature = min(usable, key=lambda f: cuts[f][0])
          return feature, cuts[feature][1]
    tests:
      - best_split([[1, 10], [3, 20], [2, 30], [4, 40]], list("AABB"))
      - best_split([[5, 1], [5, 2]], list("AB"))
      - best_split(X, y)

  - id: grow
    tags: [growth]
    needs: [tree-drills/weakest-link, decision-trees/prune-or-stop]
    question: >-
      Write `grow(X, y, depth)`, a whole tree. Return the commonest label if `depth` is 0 or `y` is
      pure. Otherwise return `(feature, threshold, left, right)`, with each side grown in turn.
      `best_split(X, y)` is given, and returns `(feature, threshold)`.
    code: |
      from flashtree.tree import DecisionTreeClassifier

      def best_split(X, y):
          root = DecisionTreeClassifier(max_depth=1).fit(X, y).root_
          return root.feature, root.threshold

      sizes = sorted(random.sample(range(1, 40), 9))
      X, y = [[int(i == 2), size] for i, size in enumerate(sizes)], list("AABAAACCC")
    starter: |
      def grow(X, y, depth):
          ...
    solution: |
      def grow(X, y, depth):
          if depth == 0 or len(set(y)) == 1:
              return max(y, key=y.count)
          f, t = best_split(X, y)

          def side(is_left):
              rows = [i for i, x in enumerate(X) if (x[f] <= t) == is_left]
              return grow([X[i] for i in rows], [y[i] for i in rows], depth - 1)

          return f, t, side(True), side(False)
    tests:
      - grow([[1], [2], [3]], ["B", "A", "A"], 0)
      - grow([[1], [2], [6]], ["A", "A", "B"], 3)
      - grow(X, y, 1)
      - grow(X, y, 5)
    notes: Your `predict` can walk this tree. Together they are a working classifier.

  - id: importances
    tags: [importance]
    needs:
      - tree-drills/importances
      - decision-trees/feature-importance
      - decision-trees/importance-xor
      - decision-trees/uses
      - decision-trees/overfitting
      - decision-trees/prune-or-stop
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
    needs:
      - evaluation/stratified-fold
      - evaluation/split-for-patients
      - evaluation/split-for-sales
      - evaluation/sorted-folds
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
    notes: In scikit-learn, `KFold(k).split(X)` gives these as its validation rows.

  - id: confusion
    tags: [confusion]
    needs: [evaluation/precision, evaluation/recall, evaluation/screening-metric]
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
    notes: >-
      In scikit-learn, `confusion_matrix(actual, predicted)` gives `[[tn, fp], [fn, tp]]`.

  - id: f1
    tags: [precision-recall]
    needs: [evaluation/balanced-accuracy, evaluation/majority-baseline, evaluation/resample-where]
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
    notes: >-
      In scikit-learn, this is `f1_score(actual, predicted)`, beside `precision_score` and
      `recall_score`.

  - id: auc
    tags: [roc]
    needs: [evaluation/average-precision, evaluation/useless-precision, evaluation/roc-or-pr]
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
    notes: In scikit-learn, this is `roc_auc_score(actual, scores)`.

  - id: held-out-auc
    tags: [roc]
    needs: [evaluation/calibration-gap, evaluation/ranked-but-not-calibrated]
    question: >-
      Write `held_out_auc(model, X, y)`. Split with `train_test_split(X, y, random_state=0)`, which
      returns `X_train, X_test, y_train, y_test`. Fit the model, and return
      `roc_auc_score(actual, scores)` on the test rows.
    hint: >-
      AUC needs scores, not classes. `predict_proba(rows)[:, 1]` is the column for class 1.
    code: |
      from sklearn.tree import DecisionTreeClassifier

      model = DecisionTreeClassifier(max_depth=2, min_samples_leaf=8, random_state=0)
      X = [[v] for v in range(80)]
      y = [int(v * 37 % 80 < v) for v in range(80)]
    starter: |
      from sklearn.metrics import roc_auc_score
      from sklearn.model_selection import train_test_split

      def held_out_auc(model, X, y):
          ...
    solution: |
      from sklearn.metrics import roc_auc_score
      from sklearn.model_selection import train_test_split

      def held_out_auc(model, X, y):
          X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
          scores = model.fit(X_train, y_train).predict_proba(X_test)[:, 1]
          return roc_auc_score(y_test, scores)
    tests:
      - held_out_auc(model, X, y)
    notes: >-
      Passing `predict`'s classes is a common slip. It scores a single cut-off, and usually gives a
      lower figure.

  - id: log-loss
    tags: [log-loss]
    needs: [evaluation/calibration-gap, evaluation/ranked-but-not-calibrated]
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
    notes: In scikit-learn, this is `log_loss(actual, p)`.

  - id: r-squared
    tags: [regression-scores]
    needs: [evaluation/r-squared, evaluation/negative-r-squared]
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
    notes: In scikit-learn, this is `r2_score(y, predicted)`.

  - id: cross-validate
    tags: [cross-validation]
    needs: [evaluation/grid-fits]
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
    needs: [forests/soft-vote, forests/hard-against-soft, forests/majority-right]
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
    notes: In scikit-learn, this is `resample(rows)`.

  - id: soft-vote
    tags: [bagging]
    needs: [forests/oob-prediction, forests/oob-trees, forests/oob-fails]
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
    needs: [forests/variance-of-average, forests/variance-formula, forests/bag-stumps]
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
    needs: [forests/too-many-trees, forests/lower-max-features, forests/forest-train-score]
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
    needs: [forests/shared-importance, forests/drop-both, forests/importance-not-cause]
    question: >-
      Write `importance(score, X, column, order)`: `score(X)` less the score after shuffling that
      column, so that row i gets the value of row `order[i]`. `X` is a list of rows, which you must
      leave unchanged, and `score` is a function.
    code: |
      X = [[v, random.randint(0, 9)] for v in random.sample(range(10), 4)]
      targets = [2 * a + b for a, b in X]

      def score(rows):
          return -sum(abs(2 * a + b - t) for (a, b), t in zip(rows, targets)) + 10

      def effect_on_X(importance):
          rows = [list(row) for row in X]
          importance(score, rows, 0, [1, 2, 0, 3])
          return "X is unchanged" if rows == X else "X was changed"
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
      - importance(score, X, 0, [1, 2, 0, 3])
      - effect_on_X(importance)
    notes: In scikit-learn, this is `permutation_importance(model, X, y, n_repeats=10)`.

  - id: adaboost-weights
    tags: [adaboost]
    needs: [boosting/first-residuals, boosting/one-tree-alone]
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
    notes: In scikit-learn, `AdaBoostClassifier(n_estimators=50)` runs these rounds.

  - id: boosting-round
    tags: [residuals]
    needs: [boosting/early-stopping, boosting/rate-and-rounds, boosting/rounds-overfit]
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
    notes: >-
      In scikit-learn, `GradientBoostingRegressor(max_depth=1, learning_rate=rate)` runs these
      rounds.

  - id: boosted-probability
    tags: [log-odds]
    needs: [boosting/pseudo-residuals, boosting/robust-loss]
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
    needs: [boosting/histogram-subtraction, boosting/binned-candidates]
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
    needs:
      - boosting/min-child-weight
      - boosting/cure-overfit-boosting
      - boosting/stumps-no-interaction
      - boosting/why-subsample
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
    notes: In scikit-learn, boosting takes a patience as `n_iter_no_change`.

  - id: grid-search
    tags: [boosting-settings]
    needs: [boosting/bias-or-variance, boosting/parallel-boosting, boosting/choose-forest]
    question: >-
      Write `best_depth(model, X, y, depths)`. Use `GridSearchCV(model, grid, cv=3)` to choose the
      model's `max_depth`, and return the winner from its `best_params_`.
    code: |
      from sklearn.ensemble import GradientBoostingRegressor

      model = GradientBoostingRegressor(n_estimators=5, learning_rate=0.5, random_state=0)
      X = [[a, b] for _ in range(3) for a in (0, 1) for b in (0, 1)]
      y = [10 * a * b + a for a, b in X]
    starter: |
      from sklearn.model_selection import GridSearchCV

      def best_depth(model, X, y, depths):
          ...
    solution: |
      from sklearn.model_selection import GridSearchCV

      def best_depth(model, X, y, depths):
          search = GridSearchCV(model, {"max_depth": depths}, cv=3)
          return search.fit(X, y).best_params_["max_depth"]
    tests:
      - best_depth(model, X, y, [1, 2])
      - best_depth(model, X, y, [3, 1])
