title: Decision trees
description: How a tree picks its splits, what its settings do, and how it predicts.
tags: [trees]

cards:
  # What trees are for

  - id: uses
    question: Name four things that decision trees are used for.
    hint: Two are kinds of prediction. The other two are about the features.
    answer: Classification, regression, measuring feature importance, and feature selection.

  - id: hyperparameters
    question: Name five hyperparameters that limit how a tree grows.
    hint: Three begin with `max_`, and two with `min_samples_`.
    answer: |
      - `max_depth`: the most splits on a path
      - `min_samples_split`: the fewest samples that may be split
      - `min_samples_leaf`: the fewest samples in a leaf
      - `max_leaf_nodes`: the most leaves
      - `max_features`: the features tried at each node
    notes: >-
      The classic tree is greedy and tries every feature, so `max_features` matters only where
      features are sampled, as in a random forest.

  - id: split-or-leaf
    question: >-
      Which setting guarantees that every prediction rests on at least 20 training samples?
    choices: ["`min_samples_leaf=20`", "`min_samples_split=20`", "`max_leaf_nodes=20`"]
    answer: "`min_samples_leaf=20`"
    notes: Under `min_samples_split=20`, a node of 20 may still be split into 19 and 1.

  # Bias and variance

  - id: hyperparameter-effects
    question: >-
      What happens to a tree's bias and variance as you raise `max_depth` or `max_leaf_nodes`?
      And as you raise `min_samples_split` or `min_samples_leaf`?
    code: |
      from flashtree.datasets import load_diabetes
      from flashtree.tree import DecisionTreeRegressor, train_test_split

      diabetes = load_diabetes(scaled=False)
      X_train, X_test, y_train, y_test = train_test_split(
          diabetes.columns("bmi"), diabetes.target, random_state=4
      )

      def scores(**limit):
          model = DecisionTreeRegressor(**limit).fit(X_train, y_train)
          return [model.score(X_train, y_train), model.score(X_test, y_test)]

      depth = {d: scores(max_depth=d) for d in [1, 2, 8]}
      leaf = {n: scores(min_samples_leaf=n) for n in [1, 40, 150]}
    answer: |
      More depth or leaves: **less bias, more variance**. Higher `min_samples_*`: **the reverse**.

      R² when predicting diabetes progression from BMI:

      | Limit | Train | Test | Fit |
      |---|--:|--:|---|
      | `max_depth=1` | {{ depth[1][0]:.2f }} | {{ depth[1][1]:.2f }} | under |
      | `max_depth=2` | {{ depth[2][0]:.2f }} | {{ depth[2][1]:.2f }} | |
      | `max_depth=8` | {{ depth[8][0]:.2f }} | {{ depth[8][1]:.2f }} | over |
      | `min_samples_leaf=1` | {{ leaf[1][0]:.2f }} | {{ leaf[1][1]:.2f }} | over |
      | `min_samples_leaf=40` | {{ leaf[40][0]:.2f }} | {{ leaf[40][1]:.2f }} | |
      | `min_samples_leaf=150` | {{ leaf[150][0]:.2f }} | {{ leaf[150][1]:.2f }} | under |
    notes: A limit that the tree never reaches changes nothing.
    claims:
      depth: {1: [0.27, 0.31], 2: [0.34, 0.44], 8: [0.54, 0.22]}
      leaf: {1: [0.60, 0.06], 40: [0.32, 0.42], 150: [0.24, 0.31]}

  - id: loose-limit
    question: >-
      Grown without limits, a tree on iris has depth {{ full.get_depth() }} and
      {{ full.get_n_leaves() }} leaves. How many leaves does it have with
      `max_depth={{ max_depth }}`?
    code: |
      from flashtree.datasets import load_iris
      from flashtree.tree import DecisionTreeClassifier

      X, y = load_iris(return_X_y=True)
      max_depth = 10
      full = DecisionTreeClassifier().fit(X, y)
      limited = DecisionTreeClassifier(max_depth=max_depth).fit(X, y)
    expect: limited.get_n_leaves()
    answer: A limit that does not bind changes nothing. Growth stops once the leaves are pure.
    claims:
      full.get_depth(): 5
      full.get_n_leaves(): 9
      limited.get_n_leaves(): 9
    mistakes:
      2**max_depth: That is the most that the limit allows. The tree need not use them.

  - id: max-features
    question: >-
      In a random forest, raising `max_features` tends to raise the variance. Does that rule hold
      for a single tree?
    code: |
      import math
      import random
      from statistics import mean, pvariance
      from flashtree.tree import DecisionTreeRegressor

      rng = random.Random(0)

      def rows(count):
          return [[rng.random() for _ in range(10)] for _ in range(count)]

      def friedman(x):
          wave = 10 * math.sin(math.pi * x[0] * x[1])
          return wave + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4]

      X_test, training_sets = rows(40), [rows(300) for _ in range(6)]

      def errors(max_features):
          runs = []
          for seed, X in enumerate(training_sets):
              y = [friedman(x) + rng.gauss(0, 1) for x in X]
              model = DecisionTreeRegressor(max_features=max_features, random_state=seed)
              runs.append(list(model.fit(X, y).predict(X_test)))
          by_row = list(zip(X_test, list(zip(*runs))))
          bias = mean([(mean(guesses) - friedman(x)) ** 2 for x, guesses in by_row])
          return {"bias²": bias, "variance": mean([pvariance(g) for _, g in by_row])}

      one, ten = errors(1), errors(10)
    expect: ten["variance"] > one["variance"]
    answer: >-
      In a forest, fewer features make the trees less alike, so their average is steadier. One
      tree has no average: sampling features only adds chance to its splits. On Friedman-1 data,
      trying all ten features instead of one lowers both its variance and its bias.
    claims:
      ten["variance"] < one["variance"]: true
      ten["bias²"] < one["bias²"]: true

  # Impurity

  - id: split-metrics
    question: Which two impurity measures does a classification tree usually choose between?
    answer: [Gini, entropy]
    notes: >-
      They nearly always favour the same splits. By default a classifier uses Gini, and a
      regressor squared error.

  - id: default-criteria
    cloze: >-
      By default, a classification tree splits by {{c1::Gini impurity}}, and a regression tree
      by {{c2::squared error}}.

  - id: gini
    question: Gini impurity is the chance of what?
    answer: |
      Of mislabelling a random sample from the node, if its label is drawn at random from the node's own class mix.

      $$G = 1 - \sum_k p_k^2$$
    notes: It is also called the Gini index.

  - id: gini-range
    question: When is Gini impurity lowest and when highest, and what are those values?
    code: |
      from flashtree.tree import gini

      pure, two, three = gini([10, 0]), gini([5, 5]), gini([5, 5, 5])
    answer: |
      - **0** for a pure node.
      - **1 − 1/k** for an even mix of k classes: {{ two }} for two, {{ three:.3f }} for three. It never reaches 1.
    claims:
      pure: 0
      two: 0.5
      three: 0.667

  - id: entropy
    question: What is the formula for a node's entropy?
    answer: |
      $$H = -\sum_k p_k \log_2 p_k$$

      The sum runs over the classes present in the node, and $p_k$ is the share of class k.
    notes: Like Gini, it measures impurity. The more mixed the node, the higher it is.

  - id: entropy-range
    question: When is entropy lowest and when highest, and what are those values?
    code: |
      from flashtree.tree import entropy

      pure, two, iris = entropy([10, 0]), entropy([5, 5]), entropy([50, 50, 50])
    answer: |
      - **0** for a pure node.
      - **log₂k** for an even mix of k classes. That is {{ two:.0f }} only for two classes: the three species of iris give {{ iris:.3f }}.
    claims:
      pure: 0
      two: 1
      iris: 1.585

  # What kind of model a tree is

  - id: non-parametric
    question: Is a decision tree parametric or non-parametric, and why?
    answer: >-
      **Non-parametric.** A parametric model fixes the *number* of its parameters before it sees
      the data. A tree's number of splits grows with the data.

  - id: overfitting
    question: Name five ways to reduce a tree's overfitting.
    hint: Three act on the tree, and two on the data.
    code: |
      from flashtree.datasets import load_breast_cancer
      from flashtree.tree import DecisionTreeClassifier, train_test_split

      cancer = load_breast_cancer()
      X_train, X_test, y_train, y_test = train_test_split(
          cancer.columns("mean radius"), cancer.target, random_state=0
      )

      max_depth = 10
      model = DecisionTreeClassifier(max_depth=max_depth).fit(X_train, y_train)
      train_accuracy = model.score(X_train, y_train)
      test_accuracy = model.score(X_test, y_test)
    answer: |
      - Lower `max_depth`
      - Raise `min_samples_split` or `min_samples_leaf`
      - Prune (`ccp_alpha`)
      - Train on more samples
      - Use fewer features
    notes: >-
      The sign of it is a gap: a tree that diagnoses tumours by their radius scores
      {{ train_accuracy:.2f }} on its training data and {{ test_accuracy:.2f }} on new data.
      To watch the gap open, run `flashtree run-example overfitting --sweep max_depth=1..10`.
    claims:
      train_accuracy: 0.93
      test_accuracy: 0.85

  - id: class-balance
    question: Balancing the classes is a cure for which problem?
    choices: [Bias toward the majority class, Overfitting, Slow training]
    answer: Bias toward the majority class
    mistakes:
      Overfitting: A tree can memorise balanced data just as well. Limit or prune it instead.

  - id: feature-importance
    question: How does a tree work out a feature's importance?
    answer: >-
      It adds up the **impurity decrease** of every split on that feature, each **weighted by the
      samples** that reach it, then **normalises** so that the importances sum to 1.
    notes: Splits near the root see the most samples, so they tend to count most.

  - id: importance-xor
    question: |
      This tree learns XOR. What is the importance of the root's feature?

      {{ model.draw(show=["counts"]) }}
    hint: How much purer are the root's children than the root?
    code: |
      from flashtree.tree import DecisionTreeClassifier

      X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["same", "differ", "differ", "same"]
      model = DecisionTreeClassifier().fit(X, y, feature_names=["a", "b"])
      importance = model.feature_importances_[model.root_.feature]
    expect: importance
    decimals: 2
    answer: >-
      Both children are as mixed as the root, so its split decreases no impurity and earns
      nothing. Importance counts neither splits nor position.
    claims:
      importance: 0
    mistakes:
      1 / 3: That is its share of the splits. Importance adds up impurity decreases.
      1 / 2: XOR needs both features equally, but only a split that lowers impurity gets credit.

  # Choosing a split

  - id: node-purity
    question: When is a node impure, and why does a tree need a number for that?
    answer: >-
      Unless all its samples share one class. Most splits leave both sides impure, so comparing
      them needs a measure of *how* impure, such as Gini or entropy.

  - id: weighting-leaves
    question: How do the impurities of two leaves combine into the impurity of their split?
    answer: As an average, with each leaf weighted by its share of the samples.

  - id: gini-one-leaf
    question: >-
      Of the patients with chest pain, {{ sick }} have heart disease and {{ well }} do not.
      What is this leaf's Gini impurity?
    hint: You can type the calculation itself, such as `1 - (1/4)^2 - (3/4)^2`.
    code: |
      from flashtree.tree import gini

      sick, well = 105, 39
      total = sick + well
      impurity = gini([sick, well])
    expect: impurity
    decimals: 3
    answer: |
      Use only this leaf's counts, and square each share:

      1 − ({{ sick }}/{{ total }})² − ({{ well }}/{{ total }})² = {{ impurity:.3f }}
    claims:
      impurity: 0.395
    mistakes:
      1 - impurity: That is the sum of the squares. Subtract it from 1.

  - id: gini-chest-pain
    question: |
      What is the Gini impurity of splitting these patients by chest pain?

      | Chest pain | Heart disease | No disease |
      |---|--:|--:|
      | Yes | {{ left[0] }} | {{ left[1] }} |
      | No | {{ right[0] }} | {{ right[1] }} |
    hint: Work out each row's Gini impurity, then weight the two by their sizes.
    code: |
      from flashtree.tree import gini, split_impurity

      left = [105, 39]  # with heart disease, without
      right = [34, 125]
      weighted = split_impurity([left, right])
    expect: weighted
    decimals: 3
    answer: |
      - Yes: 1 − ({{ left[0] }}/{{ sum(left) }})² − ({{ left[1] }}/{{ sum(left) }})² = {{ gini(left):.3f }}
      - No: 1 − ({{ right[0] }}/{{ sum(right) }})² − ({{ right[1] }}/{{ sum(right) }})² = {{ gini(right):.3f }}
      - Split: ({{ sum(left) }} × {{ gini(left):.3f }} + {{ sum(right) }} × {{ gini(right):.3f }}) / {{ sum(left + right) }} = {{ weighted:.3f }}
    notes: The example is known from StatQuest's lesson on decision trees.
    claims:
      gini(left): 0.395
      gini(right): 0.336
      weighted: 0.364
    mistakes:
      (gini(left) + gini(right)) / 2: You averaged the leaves without weighting them by size.
      gini(left) + gini(right): You added the leaves. Take their average, weighted by size.
      gini(left): That is the "yes" leaf alone. The split has two.

  - id: best-split
    question: |
      Which attribute becomes the root of the heart disease tree?

      | Attribute | Leaves' Gini | Weighted |
      |---|---|--:|
      | Chest pain | {{ leaves["chest pain"]:.3f }} | {{ weighted["chest pain"]:.3f }} |
      | Blood circulation | {{ leaves["blood circulation"]:.3f }} | {{ weighted["blood circulation"]:.3f }} |
      | Blocked arteries | {{ leaves["blocked arteries"]:.3f }} | {{ weighted["blocked arteries"]:.3f }} |
    code: |
      from flashtree.tree import gini, split_impurity

      # Three separate tables, whose totals differ. The 45 is inferred from the published 0.381.
      splits = {
          "chest pain": [[105, 39], [34, 125]],
          "blood circulation": [[37, 127], [100, 33]],
          "blocked arteries": [[92, 31], [45, 129]],
      }
      leaves = {name: [gini(leaf) for leaf in splits[name]] for name in splits}
      weighted = {name: split_impurity(splits[name]) for name in splits}
      root, _, highest = sorted(splits, key=lambda name: weighted[name])
      purest_leaf = min(splits, key=lambda name: min(leaves[name]))
    choices: [chest pain, blood circulation, blocked arteries]
    expect: root
    answer: The split with the lowest weighted impurity wins, here {{ weighted[root]:.3f }}.
    claims:
      root: blood circulation
      weighted["blood circulation"]: 0.360
      weighted["chest pain"]: 0.364
      weighted["blocked arteries"]: 0.381
      leaves["blood circulation"]: [0.349, 0.373]
      leaves["chest pain"]: [0.395, 0.336]
      leaves["blocked arteries"]: [0.377, 0.383]
    mistakes:
      purest_leaf: That split has the purest single leaf, but both leaves count.
      highest: That is the highest impurity. Lower is better.

  - id: midpoint-thresholds
    question: >-
      The patients in a node weigh {{ weights }} kg. Which thresholds does the tree try for
      weight?
    code: |
      from flashtree.tree import candidate_thresholds

      weights = [60, 70, 74, 90]
      thresholds = candidate_thresholds(weights)
    expect: set(thresholds)
    answer: A numeric feature is split midway between neighbouring values.
    notes: >-
      Only the values in the node count. Fewer samples reach each lower level, so deep splits
      have fewer thresholds to try and less evidence behind them.
    claims:
      thresholds: [65, 72, 82]
    mistakes:
      set(weights): Those are the values themselves. Thresholds lie between them.

  # Whole trees

  - id: why-trees
    question: Give two reasons to learn single trees, though other models often predict better.
    answer: |
      - A tree can be drawn and read, so each prediction can be explained.
      - Trees underlie random forests, boosting, stacking and other ensembles.

  - id: greedy-growth
    cloze: >-
      Training takes, at each node, the split with the largest {{c1::decrease in impurity}}. It
      goes on until {{c2::the leaves are pure or a limit binds}}.
    notes: It is greedy, and never revisits a split. The `criterion` setting picks the measure.

  - id: iris-classifier
    question: |
      Which class does this tree predict: 0 (setosa), 1 (versicolor) or 2 (virginica)?

      - Sepal length {{ flower[0] }}, width {{ flower[1] }}
      - Petal length {{ flower[2] }}, width {{ flower[3] }}

      {{ model.draw() }}
    code: |
      from flashtree.datasets import load_iris
      from flashtree.tree import DecisionTreeClassifier

      iris = load_iris()
      max_depth = None
      criterion = "gini"
      model = DecisionTreeClassifier(criterion=criterion, max_depth=max_depth)
      model.fit(iris.data, iris.target)

      flower = [5, 4, 3, 2]
      prediction = model.predict([flower])[0]
      probabilities = model.predict_proba([flower])
      species = iris.target_names[prediction]
    expect: prediction
    accept: [species]
    answer: >-
      Answering each question from the root down leads to a {{ species }} leaf, with class
      probabilities {{ probabilities[0]:.2g }}.
    claims:
      prediction: 1
      probabilities: [[0, 1, 0]]
      model.get_depth(): 5
      model.get_n_leaves(): 9

  - id: iris-root
    question: >-
      On iris, the first split sets the setosa flowers apart from the rest. Pick one feature that
      can do it.
    code: |
      from flashtree.datasets import load_iris
      from flashtree.tree import DecisionTreeClassifier

      X, y = load_iris(return_X_y=True)
      root = DecisionTreeClassifier(max_depth=1).fit(X, y).root_
      tied = {s.feature_name.removesuffix(" (cm)"): s.threshold for s in root.ties}
      first, second = sorted(tied)
    choices: [sepal length, sepal width, petal length, petal width]
    expect: first
    accept: [second]
    answer: >-
      Two splits tie, and either is right: {{ first }} ≤ {{ tied[first] }} and
      {{ second }} ≤ {{ tied[second] }}.
    claims:
      tied: {petal length: 2.45, petal width: 0.8}

  - id: regression-leaves
    cloze: >-
      A regression tree grows like a classifier. When it reduces squared error, a leaf predicts
      the {{c1::mean}} of its targets. When it reduces absolute error, the {{c2::median}}.

  - id: regressor
    question: |
      This tree predicts how far diabetes progresses in a year.
      What does it predict for a BMI of {{ patient[0] }} and a blood pressure of {{ patient[1] }}?

      {{ model.draw() }}
    code: |
      from flashtree.datasets import load_diabetes
      from flashtree.tree import DecisionTreeRegressor

      diabetes = load_diabetes(scaled=False)
      X, y = diabetes.columns("bmi", "bp"), diabetes.target
      max_depth = 2
      model = DecisionTreeRegressor(max_depth=max_depth).fit(X, y)

      patient = [30, 100]
      prediction = model.predict([patient])[0]
    expect: prediction
    decimals: 3
    answer: >-
      It is the mean target of the {{ model.path(patient)[-1].samples }} training patients in
      that leaf, since the mean minimises squared error.
    claims:
      prediction: 191.563
      model.path(patient)[-1].samples: 135

  - id: regressor-median
    question: >-
      A diabetes tree is grown with `criterion="absolute_error"`. In one leaf, the targets have
      a mean of {{ mean(targets):.1f }} and a median of {{ median(targets) }}. What does that
      leaf predict?
    code: |
      from statistics import mean, median
      from flashtree.datasets import load_diabetes
      from flashtree.tree import DecisionTreeRegressor

      diabetes = load_diabetes(scaled=False)
      X, y = diabetes.columns("bmi", "bp"), diabetes.target
      model = DecisionTreeRegressor(criterion="absolute_error", max_depth=2).fit(X, y)

      prediction = model.predict([[30, 100]])[0]
      targets = [t for t, p in zip(y, model.predict(X)) if p == prediction]
    expect: prediction
    decimals: 1
    answer: The median minimises absolute error, and outliers pull it less than the mean.
    claims:
      prediction: 173.5
      median(targets): 173.5
      mean(targets): 178.9
    mistakes:
      mean(targets): The mean is what a leaf predicts under squared error.

  # The same fits in scikit-learn. Importing it needs full Python.

  - id: iris-sklearn
    question: Here `probabilities` comes out as {{ probabilities }}. What is `prediction`?
    show_code: true
    code: |
      from sklearn.datasets import load_iris
      from sklearn.tree import DecisionTreeClassifier

      X, y = load_iris(return_X_y=True)
      model = DecisionTreeClassifier().fit(X, y)

      flower = [5, 4, 3, 2]
      probabilities = model.predict_proba([flower])
      prediction = model.predict([flower])[0]
    expect: prediction
    answer: >-
      `predict` gives the likeliest class. The columns follow `model.classes_`, which is
      {{ model.classes_ }}.
    claims:
      prediction: 1
      probabilities: [[0, 1, 0]]
      model.classes_: [0, 1, 2]

  - id: regressor-sklearn
    question: >-
      The patient's leaf holds {{ len(leaf) }} targets, with a sum of {{ leaf.sum():.0f }} and a
      median of {{ np.median(leaf):g }}. What is `prediction`?
    show_code: true
    code: |
      import numpy as np
      from sklearn.datasets import load_diabetes
      from sklearn.tree import DecisionTreeRegressor

      X, y = load_diabetes(return_X_y=True, scaled=False)
      X = X[:, [2, 3]]  # BMI and blood pressure
      model = DecisionTreeRegressor(max_depth=2).fit(X, y)

      patient = [30, 100]
      prediction = model.predict([patient])[0]
      leaf = y[model.apply(X) == model.apply([patient])]
    expect: prediction
    decimals: 3
    answer: >-
      The default criterion is `squared_error`, so the leaf predicts its mean:
      {{ leaf.sum():.0f }} / {{ len(leaf) }} = {{ prediction:.3f }}.
    claims:
      prediction: 191.563
      len(leaf): 135
      leaf.sum(): 25861
      np.median(leaf): 195
    mistakes:
      np.median(leaf): A leaf predicts its median only under `absolute_error`.
