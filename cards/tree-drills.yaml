title: Tree drills
description: Twenty calculations, with fresh numbers at every review.
tags: [trees, drills]

# Each card draws its numbers, computes the answer, and names the values that common mistakes
# lead to. A draw in which a mistake gives the right answer is drawn again.
setup: |
  import random

cards:
  # Impurity

  - id: gini-from-counts
    question: A node's class counts are {{ counts }}. What is its Gini impurity?
    hint: 1 − Σp². You can type the calculation itself, such as `1 - (3/13)^2 - (10/13)^2`.
    code: |
      from flashtree.tree import gini

      counts = random.sample(range(1, 10), random.randint(2, 4))
      n = sum(counts)
      impurity = gini(counts)
      squares = " − ".join(f"({c}/{n})²" for c in counts)

      last = counts[-1] / n
      square_dropped = impurity + last**2 - last
    expect: impurity
    decimals: 3
    answer: 1 − {{ squares }} = {{ impurity:.3f }}
    mistakes:
      1 - impurity: That is Σp², the chance of a right label. Subtract it from 1.
      square_dropped: You left the square off the last share, {{ counts[-1] }}/{{ n }}.
      1 - max(counts) / n: That is 1 − max p, the error rate. Gini squares every share.

  - id: entropy-from-counts
    question: A node's class counts are {{ counts }}. What is its entropy, in bits?
    hint: −Σp log₂p. You can type it out, such as `-1/11*log2(1/11) - 10/11*log2(10/11)`.
    code: |
      from math import log, log2, log10
      from flashtree.tree import entropy

      counts = random.sample(range(1, 10), random.randint(2, 3))
      n = sum(counts)
      bits = entropy(counts)
      terms = " ".join(f"− {c}/{n} × log₂({c}/{n})" for c in counts)

      no_weights = -sum(log2(c / n) for c in counts)
    expect: bits
    decimals: 3
    answer: "{{ terms }} = {{ bits:.3f }}"
    mistakes:
      bits * log(2): You used the natural logarithm. Bits need `log2`.
      bits * log10(2): You used the base-10 logarithm. Bits need `log2`.
      -bits: You lost the minus sign. Entropy is never negative.
      no_weights: You added the logarithms without multiplying each by its share.

  - id: highest-impurity
    question: What is the highest {{ measure }} that a node can have with {{ k }} classes?
    hint: A node is most impure when every class has the same share.
    code: |
      from math import log2

      k = random.randint(3, 12)
      highest = {"Gini impurity": 1 - 1 / k, "entropy": log2(k)}
      formula = {"Gini impurity": f"1 − 1/{k}", "entropy": f"log₂({k})"}
      measure, other = random.sample(list(highest), 2)
    expect: highest[measure]
    decimals: 3
    answer: >-
      It is highest when each class has a share of 1/{{ k }}:
      {{ formula[measure] }} = {{ highest[measure]:.3f }}
    mistakes:
      1.0: Entropy peaks at 1 only with two classes, and Gini never reaches 1.
      0.5: That is the highest Gini impurity for two classes. More classes allow more.
      highest[other]: That is the highest {{ other }}.

  # Comparing splits

  - id: weighted-impurity
    question: |
      What is the weighted Gini impurity of this split?

      | Leaf | Class counts | Gini |
      |---|---|--:|
      | Left | {{ left }} | {{ g_left:.3f }} |
      | Right | {{ right }} | {{ g_right:.3f }} |
    hint: Weight each leaf by its share of the samples.
    code: |
      from flashtree.tree import gini, information_gain, split_impurity

      m, n = random.sample([4, 5, 10, 20], 2)  # sizes whose Gini needs no rounding
      a, b = random.randint(1, m // 2), random.randint(1, n // 2)
      left, right = [m - a, a], [b, n - b]
      g_left, g_right = gini(left), gini(right)
      weighted = split_impurity([left, right])

      weights_swapped = (n * g_left + m * g_right) / (m + n)
    expect: weighted
    decimals: 3
    answer: ({{ m }} × {{ g_left }} + {{ n }} × {{ g_right }}) / {{ m + n }} = {{ weighted:.3f }}
    mistakes:
      (g_left + g_right) / 2: That is the plain mean. The larger leaf must count for more.
      g_left + g_right: That is the sum. Take an average, weighted by size.
      weights_swapped: You swapped the weights. The left leaf holds {{ m }} of {{ m + n }}.
      information_gain([left, right], "gini"): That is the gain, the drop from the parent's Gini.

  - id: information-gain
    question: |
      What is the information gain of this split?

      | Node | Samples | Entropy |
      |---|--:|--:|
      | Parent | {{ m + n }} | {{ h_parent:.3f }} |
      | Left | {{ m }} | {{ h_left:.3f }} |
      | Right | {{ n }} | {{ h_right:.3f }} |
    hint: Take the children's weighted entropy from the parent's.
    code: |
      from flashtree.tree import entropy, information_gain

      left = [random.randint(5, 9), random.randint(1, 2)]
      right = [random.randint(2, 6), random.randint(10, 16)]
      m, n = sum(left), sum(right)
      h_parent = entropy([left[0] + right[0], left[1] + right[1]])
      h_left, h_right = entropy(left), entropy(right)
      gain = information_gain([left, right])

      plain_mean = h_parent - (h_left + h_right) / 2
    expect: gain
    tolerance: 0.002  # the entropies are shown rounded
    answer: >-
      {{ h_parent:.3f }} − ({{ m }} × {{ h_left:.3f }} + {{ n }} × {{ h_right:.3f }})
      / {{ m + n }} ≈ {{ gain:.3f }}
    mistakes:
      h_parent - gain: That is the children's entropy. Subtract it from the parent's.
      plain_mean: You averaged the children without weighting them by size.
      h_parent - h_left: You used only the left child. Both count.
      h_parent - h_right: You used only the right child. Both count.

  - id: best-of-three
    question: |
      A node of 20 samples can be split in three ways. Which does the tree take?

      | Split on | Leaf sizes | Leaves' Gini |
      |---|---|---|
      | age | {{ sizes["age"] }} | {{ ginis["age"]:.2f }} |
      | income | {{ sizes["income"] }} | {{ ginis["income"]:.2f }} |
      | tenure | {{ sizes["tenure"] }} | {{ ginis["tenure"]:.2f }} |
    hint: Weight each leaf's Gini by its size.
    code: |
      from flashtree.tree import gini, split_impurity

      lefts = [
          [random.randint(7, 9), random.randint(1, 2)],
          [random.randint(1, 3), 0],
          [random.randint(4, 7), random.randint(5, 6)],
      ]
      names = random.sample(["age", "income", "tenure"], 3)
      splits = {name: [[a, b], [10 - a, 10 - b]] for name, (a, b) in zip(names, lefts)}
      sizes = {name: [sum(leaf) for leaf in splits[name]] for name in names}
      ginis = {name: [gini(leaf) for leaf in splits[name]] for name in names}
      score = {name: split_impurity(splits[name]) for name in sorted(names)}

      best, _, highest = sorted(names, key=lambda name: score[name])
      purest_leaf = min(names, key=lambda name: min(ginis[name]))
    choices: [age, income, tenure]
    expect: best
    answer: >-
      The lowest weighted impurity wins. For {{ best }} it is
      ({{ sizes[best][0] }} × {{ ginis[best][0]:.2f }} + {{ sizes[best][1] }} ×
      {{ ginis[best][1]:.2f }}) / 20 ≈ {{ score[best]:.2f }}, against
      {{ score[purest_leaf]:.2f }} for {{ purest_leaf }} and {{ score[highest]:.2f }} for
      {{ highest }}.
    mistakes:
      highest: That split leaves the most impurity. Lower is better.
      purest_leaf: That split has the purest leaf, but few samples reach it.

  # Thresholds

  - id: candidate-thresholds
    question: In a node, a feature has the values {{ values }}. Which thresholds does the tree try?
    hint: Sort the values, and drop repeats.
    code: |
      from flashtree.tree import candidate_thresholds

      values = random.sample(range(1, 21), 4)
      values.append(random.choice(values[:3]))
      thresholds = candidate_thresholds(values)

      unsorted = {(a + b) / 2 for a, b in zip(values, values[1:])}
    expect: set(thresholds)
    decimals: 1
    answer: >-
      In order, the distinct values are {{ sorted(set(values)) }}. Midway between neighbours lie
      {{ thresholds:g }}.
    mistakes:
      set(values): Those are the values themselves. Thresholds lie midway between them.
      unsorted: You paired the values as they were listed. Sort them first.

  - id: best-threshold
    question: |
      At which threshold on x does a Gini tree first split these rows?

      {{ table }}
    hint: Only a cut where the class changes can win. Weight each side's Gini by its size.
    code: |
      from statistics import median
      from flashtree.tree import DecisionTreeClassifier, gini

      # In these patterns one cut is best, and the two mistakes pick others.
      pattern = random.choice(["AAAAABA", "AABBAAB", "AAAAABAB", "AAABBAAB", "AAAAABBA"])
      y = list(pattern[:: random.choice([1, -1])])
      x = sorted(random.sample(range(1, 30), len(y)))
      table = "x    " + "".join(f"{v:4}" for v in x) + "\nclass   " + "   ".join(y)
      root = DecisionTreeClassifier(max_depth=1).fit([[v] for v in x], y, feature_names=["x"]).root_

      def plain_gini(side):
          return 1 - sum((side.count(c) / len(side)) ** 2 for c in "AB")

      cut = min(range(1, len(y)), key=lambda i: plain_gini(y[:i]) + plain_gini(y[i:]))
      unweighted_best = (x[cut - 1] + x[cut]) / 2
      low, high = root.left, root.right
    expect: root.threshold
    decimals: 1
    answer: >-
      The best cut lies midway between {{ x[low.samples - 1] }} and {{ x[low.samples] }}. Its
      weighted Gini is ({{ low.samples }} × {{ low.impurity:.3f }} + {{ high.samples }} ×
      {{ high.impurity:.3f }}) / {{ len(x) }} = {{ root.impurity - root.gain:.3f }}.
    mistakes:
      median(x): That is the median. A tree cuts where impurity falls most, not in the middle.
      unweighted_best: That cut wins only if a side of one row counts as much as the other side.

  # Predicting

  - id: trace-a-row
    question: |
      Which leaf does the row x = {{ x }}, y = {{ y }} reach?

      ```text
      x ≤ {{ a }}?
      ├─ yes: y ≤ {{ b }}?
      │  ├─ yes: leaf 1
      │  └─ no: leaf 2
      └─ no: y ≤ {{ c }}?
         ├─ yes: leaf 3
         └─ no: leaf 4
      ```
    code: |
      a, b, c = random.sample(range(4, 20, 2), 3)
      x, y = random.choice([(a, random.randrange(3, 20, 2)), (a - 3, b), (a + 3, c)])

      def leaf(is_yes):
          if is_yes(x, a):
              return 1 if is_yes(y, b) else 2
          return 3 if is_yes(y, c) else 4

      reached = leaf(lambda value, limit: value <= limit)
      strictly_less = leaf(lambda value, limit: value < limit)
      flipped = leaf(lambda value, limit: value > limit)
    expect: reached
    answer: >-
      Is {{ x }} ≤ {{ a }}? {{ "Yes" if x <= a else "No" }}.
      Is {{ y }} ≤ {{ b if x <= a else c }}? {{ "Yes" if reached % 2 else "No" }}.
      So it reaches leaf {{ reached }}.
    mistakes:
      strictly_less: You read ≤ as <. A value equal to the threshold takes the "yes" branch.
      flipped: You flipped the branches. Smaller values take the "yes" branch.

  - id: leaf-probabilities
    question: |
      What probabilities does this tree give the classes A, B and C for x = {{ x }}?
      Each node shows its counts as (A / B / C).

      {{ model.draw(show=["counts"]) }}
    hint: Fractions will do, such as `1/2, 1/2, 0`.
    code: |
      from flashtree.tree import DecisionTreeClassifier

      low, high = random.sample(range(1, 9), 3), random.sample(range(1, 9), 3)
      X = [[2]] * sum(low) + [[7]] * sum(high)
      y = [label for label, count in zip("ABCABC", low + high) for _ in range(count)]
      model = DecisionTreeClassifier().fit(X, y, feature_names=["x"])

      x = random.randint(1, 8)
      counts = model.path([x])[-1].counts
      probabilities = model.predict_proba([[x]])[0]

      one_hot = [int(count == max(counts)) for count in counts]
      parents_mix = model.root_.value
    expect: probabilities
    decimals: 2
    answer: >-
      The row reaches the leaf with counts {{ counts:g }}. Divide each by their total,
      {{ sum(counts):g }}.
    mistakes:
      counts: Those are counts. Divide them by their total.
      one_hot: That is only the winning class. The leaf gives each class its share.
      parents_mix: That is the root's mix. Use the leaf that the row reaches.

  - id: leaf-value
    question: >-
      A regression tree is grown with `criterion="{{ criterion }}"`. One leaf holds the targets
      {{ y }}. What does it predict?
    code: |
      from statistics import mean, median

      y = random.sample(range(1, 30), random.randint(4, 5))
      value = {"squared_error": mean(y), "absolute_error": median(y)}
      working = {
          "squared_error": f"the mean, {sum(y)} / {len(y)}",
          "absolute_error": f"the median, the middle of {sorted(y)}",
      }
      criterion, other = random.sample(list(value), 2)
    expect: value[criterion]
    decimals: 2
    answer: The value with the least `{{ criterion }}` is {{ working[criterion] }}.
    mistakes:
      value[other]: That is what the leaf would predict under `{{ other }}`.

  - id: variance-reduction
    question: >-
      A regression node has a variance of {{ parent:g }}. A split sends the targets {{ left }}
      left and {{ right }} right. By how much does the split reduce the variance?
    hint: Divide by n, not n − 1, and weight each side by its size.
    code: |
      from flashtree.tree import squared_error

      a, b = random.randint(4, 8), random.randint(12, 16)  # whole means keep the sums easy
      d, e = random.randint(1, 3), random.choice([3, 6])
      left, right = [a - d, a + d], [b - e, b, b + e]
      parent = squared_error(left + right)
      v_left, v_right = squared_error(left), squared_error(right)
      reduction = parent - (2 * v_left + 3 * v_right) / 5

      n_minus_one = parent - (2 * v_left * 2 / 1 + 3 * v_right * 3 / 2) / 5
      sums_of_squares = 5 * reduction
      unweighted = parent - (v_left + v_right) / 2
    expect: reduction
    decimals: 2
    answer: |
      - Left: ({{ d }}² + {{ d }}²) / 2 = {{ v_left:g }}
      - Right: ({{ e }}² + 0² + {{ e }}²) / 3 = {{ v_right:g }}
      - Fall: {{ parent:g }} − (2 × {{ v_left:g }} + 3 × {{ v_right:g }}) / 5 = {{ reduction:.2f }}
    mistakes:
      n_minus_one: You divided by n − 1. A tree divides by n.
      sums_of_squares: That is the fall in the sum of squares. Divide it by the 5 samples.
      unweighted: You averaged the two sides without weighting them by size.

  - id: outside-the-range
    question: >-
      A regression tree is fully grown on x = {{ x }} and y = {{ y }}. What does it predict for
      x = {{ new }}?
    code: |
      from flashtree.tree import DecisionTreeRegressor

      slope, start = random.choice([-3, -2, 2, 3, 5]), random.randint(40, 60)
      x = sorted(random.sample(range(5, 12), 4))
      y = [start + slope * value for value in x]
      model = DecisionTreeRegressor().fit([[value] for value in x], y, feature_names=["x"])

      new = random.choice([0, 1, 2, 14, 15, 20])
      prediction = round(model.predict([[new]])[0])
      along_the_line = start + slope * new
    expect: prediction
    answer: >-
      No threshold lies beyond the training data, so x = {{ new }} shares a leaf with
      x = {{ x[0] if new < x[0] else x[-1] }}, whose target is {{ prediction }}.
    mistakes:
      along_the_line: You extended the line. A tree's prediction is flat beyond its data.

  # Reading and limiting a tree

  - id: importances
    question: |
      A tree has these three splits. What is the importance of {{ asked }}?

      | Split on | Samples | Fall in Gini |
      |---|--:|--:|
      | {{ features[0] }} | {{ samples[0] }} | {{ gains[0]:.2f }} |
      | {{ features[1] }} | {{ samples[1] }} | {{ gains[1]:.2f }} |
      | {{ features[2] }} | {{ samples[2] }} | {{ gains[2]:.2f }} |
    hint: Weight each fall by its samples. The importances sum to 1.
    code: |
      features = random.sample(["age", "age", "income"], 3)
      left = random.choice([20, 30, 40, 60, 70, 80])
      samples = [100, left, 100 - left]
      gains = random.sample([0.04, 0.06, 0.10, 0.12, 0.22], 3)

      asked = random.choice(["age", "income"])
      own = [i for i in range(3) if features[i] == asked]
      credit = [n * gain for n, gain in zip(samples, gains)]
      earned = sum(credit[i] for i in own)

      counting_splits = len(own) / 3
      no_weights = sum(gains[i] for i in own) / sum(gains)
      not_normalised = earned / 100
    expect: earned / sum(credit)
    decimals: 3
    answer: >-
      Samples × fall gives {{ credit:g }}. Of their total, {{ asked }} has
      {{ earned:g }} / {{ sum(credit):g }} = {{ earned / sum(credit):.3f }}.
    mistakes:
      counting_splits: That is its share of the splits. What counts is the impurity they remove.
      no_weights: You did not weight each fall by the samples that reach the split.
      not_normalised: You did not normalise. Divide by the total over all the splits.

  - id: legal-cuts
    question: >-
      A node has {{ n }} rows, all with different values of x. With
      `min_samples_split={{ split }}` and `min_samples_leaf={{ leaf }}`, how many cuts on x are
      allowed?
    hint: How few rows may go left, and how many?
    code: |
      n, leaf = random.randint(16, 30), random.randint(2, 5)
      split = random.randint(leaf + 1, 8)
      cuts = n - 2 * leaf + 1

      split_for_leaf = n - 2 * split + 1
    expect: cuts
    answer: >-
      The node may be split, as {{ n }} ≥ {{ split }}. The left side may take from {{ leaf }} to
      {{ n - leaf }} rows, which makes {{ n - leaf }} − {{ leaf }} + 1 = {{ cuts }} cuts.
    mistakes:
      split_for_leaf: "`min_samples_split` applies to the node, and `min_samples_leaf` to each side."
      cuts - 1: One too few. A side of exactly {{ leaf }} rows is allowed, at both ends.
      cuts + 1: One too many. Both sides need {{ leaf }} rows.
      n - 1: That is every gap between the rows. `min_samples_leaf` rules some out.

  - id: most-leaves
    question: >-
      A tree is grown on {{ n }} samples with `max_depth={{ depth }}` and
      `min_samples_leaf={{ size }}`. At most how many leaves can it have?
    hint: Each setting gives a limit of its own.
    code: |
      depth, size = random.randint(3, 6), random.choice([4, 5, 8, 10])
      n = random.randrange(60, 310, 10)
      by_depth, by_size = 2**depth, n // size
      leaves = min(by_depth, by_size)
    expect: leaves
    answer: >-
      The depth allows 2^{{ depth }} = {{ by_depth }} leaves. The samples fill at most
      ⌊{{ n }} / {{ size }}⌋ = {{ by_size }}. The smaller limit binds.
    mistakes:
      2 * depth: Each level doubles the leaves, so the depth allows 2^d, not 2d.
      2 * leaves - 1: That counts all the nodes, and not only the leaves.
      max(by_depth, by_size): That is the looser limit. The tree must keep to both.

  - id: next-leaf
    question: |
      Under `max_leaf_nodes`, a tree has room for one more split. Which leaf gets it?

      | Leaf | Samples | Gini | Best gain |
      |---|--:|--:|--:|
      | left | {{ samples["left"] }} | {{ gini["left"]:.2f }} | {{ gain["left"]:.2f }} |
      | middle | {{ samples["middle"] }} | {{ gini["middle"]:.2f }} | {{ gain["middle"]:.2f }} |
      | right | {{ samples["right"] }} | {{ gini["right"]:.2f }} | {{ gain["right"]:.2f }} |
    hint: Which split removes the most impurity from the whole tree?
    code: |
      leaves = ["left", "middle", "right"]

      def draw(options):
          return dict(zip(leaves, random.sample(options, 3)))

      samples = draw([100, 200, 300, 400, 600])
      gain = draw([0.07, 0.11, 0.13, 0.17, 0.19, 0.23])  # primes, so that no products tie
      credit = {leaf: samples[leaf] * gain[leaf] for leaf in leaves}

      best = max(leaves, key=lambda leaf: credit[leaf])
      local_gain = max(leaves, key=lambda leaf: gain[leaf])
      most_impure = [leaf for leaf in leaves if leaf not in (best, local_gain)][0]
      gini = draw([0.28, 0.32, 0.36, 0.40]) | {most_impure: random.randint(44, 50) / 100}
    choices: [left, middle, right]
    expect: best
    answer: >-
      Samples × gain is {{ credit["left"]:g }} on the left, {{ credit["middle"]:g }} in the middle
      and {{ credit["right"]:g }} on the right. The largest goes first.
    mistakes:
      local_gain: That leaf has the best gain, but too few samples share in it.
      most_impure: That leaf is the most impure, but what counts is how much a split removes.

  - id: weakest-link
    question: >-
      A node holds {{ n }} of a tree's 200 samples and has a Gini impurity of {{ before:.2f }}.
      The {{ leaves }} leaves below it have a weighted Gini of {{ after:.2f }}. At what
      `ccp_alpha` does pruning them back to that node break even?
    hint: Alpha is the impurity that the branch saves the whole tree, for each leaf that it adds.
    code: |
      n, leaves = random.choice([20, 40, 50, 80, 120]), random.randint(3, 6)
      before, after = random.randint(30, 50) / 100, random.randint(5, 20) / 100
      saved = n / 200 * (before - after)
      alpha = saved / (leaves - 1)

      by_leaves = saved / leaves
      no_weighting = (before - after) / (leaves - 1)
    expect: alpha
    decimals: 4
    answer: >-
      {{ n }}/200 × ({{ before:.2f }} − {{ after:.2f }}) / ({{ leaves }} − 1) = {{ alpha:.4f }}
    mistakes:
      by_leaves: You divided by {{ leaves }}. Pruning leaves one leaf, so it removes {{ leaves - 1 }}.
      no_weighting: You did not weight by the node's share of the samples, {{ n }}/200.

  - id: class-weights
    question: >-
      A leaf holds {{ zeros }} samples of class 0 and {{ ones }} of class 1. With
      `class_weight={{ weights }}`, what probability does it give class 1?
    code: |
      from flashtree.tree import DecisionTreeClassifier

      zeros, ones, weight = random.randint(8, 20), random.randint(2, 6), random.randint(2, 9)
      weights = {0: 1, 1: weight}
      model = DecisionTreeClassifier(class_weight=weights)
      model.fit([[0]] * (zeros + ones), [0] * zeros + [1] * ones)
      probability = model.predict_proba([[0]])[0][1]

      weights_ignored = ones / (zeros + ones)
      weights_inverted = ones / (weight * zeros + ones)
    expect: probability
    decimals: 3
    answer: >-
      Each sample of class 1 counts {{ weight }} times:
      {{ weight }} × {{ ones }} / ({{ zeros }} + {{ weight }} × {{ ones }}) = {{ probability:.3f }}
    mistakes:
      weights_ignored: You ignored the weights. They change the probabilities as well as the splits.
      weights_inverted: You gave the weight of {{ weight }} to class 0. It belongs to class 1.

  - id: choose-a-depth
    question: |
      Given these accuracies, which `max_depth` should you choose?

      {{ table }}
    code: |
      depths = sorted(random.sample(range(1, 13), 6))
      peak = random.randint(1, 4)
      rising = sorted(random.sample(range(74, 90), peak + 1))
      validation = rising + sorted(random.sample(range(68, rising[-1]), 5 - peak), reverse=True)
      train = [max(validation[: i + 1]) + 2 * i + 1 for i in range(6)]
      table = "depth  train  validation" + "".join(
          f"\n{d:5}  {t:4}%  {v:9}%" for d, t, v in zip(depths, train, validation)
      )

      best_training_score, smallest_gap = depths[-1], depths[0]
    expect: depths[peak]
    answer: >-
      Validation accuracy estimates how the tree does on new data. It peaks at
      {{ validation[peak] }}%, at depth {{ depths[peak] }}.
    mistakes:
      best_training_score: Training accuracy only rises with depth, even as the tree overfits.
      smallest_gap: The gap is smallest there because the tree underfits, and does badly on both.
