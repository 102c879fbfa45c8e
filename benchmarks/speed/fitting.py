"""`fit` beside a script that does the same with pandas and scikit-learn."""

import random
import sys
from functools import partial
from pathlib import Path

from benchmarks.speed.bench import Bench
from benchmarks.speed.timing import FLASHTREE, beside, medians, print_table, process

CASES = (("tree", 1_000), ("tree", 100_000), ("forest", 1_000), ("boosting", 1_000))
# Six fits, as in `fit`. It draws less: the top of a single tree, and no working.
SCRIPT = """
import sys
import pandas as pd
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier, export_text
table = pd.read_csv(sys.argv[1])
X, y = pd.get_dummies(table.drop(columns=["id", "churn"])), table["churn"]
if sys.argv[2] == "tree":
    model = DecisionTreeClassifier()
else:
    from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
    model = RandomForestClassifier() if sys.argv[2] == "forest" else GradientBoostingClassifier()
    X = X if sys.argv[2] == "forest" else X.fillna(-1)  # its boosting takes no missing values
print(cross_val_score(model, X, y, cv=StratifiedKFold(shuffle=True, random_state=0)).mean())
print(model.fit(X, y).score(X, y), dict(zip(X, model.feature_importances_)))
if sys.argv[2] == "tree":
    print(export_text(model, feature_names=list(X), max_depth=3))
"""


def fit(bench: Bench) -> None:
    rows = []
    for model, size in CASES:
        path = customers(bench.folder / f"customers-{size}.csv", size)
        lines = (
            [FLASHTREE, "fit", path, "--target", "churn", "--model", model],
            [sys.executable, "-c", SCRIPT, path, model],
        )
        trials = {line[1]: partial(process, line, bench.folder / "fit") for line in lines}
        ours, theirs = medians(trials, rounds=3).values()
        rows.append((model, f"{size:,}", ours, beside(ours, theirs)))
    print_table("Fitting a CSV file", ("Model", "Rows", "fit", "pandas and scikit-learn"), rows)


def customers(path: Path, size: int) -> Path:
    """An id, five columns of numbers (one with gaps), two of text, and a noisy target."""
    draw, lines = random.Random(0), ["id,age,income,months,calls,usage,plan,region,churn"]
    for number in range(size):
        age = draw.randint(18, 80) if draw.random() > 0.05 else ""
        income, months, calls = draw.uniform(900, 9000), draw.randint(1, 72), draw.randint(0, 9)
        usage, plan = draw.gauss(50, 15), draw.choice(["basic", "plus", "pro"])
        region = draw.choice(["north", "east", "south", "west"])
        risk = calls / 3 - months / 24 - income / 9000 + (plan == "basic") + draw.gauss(0, 0.5)
        cells = number, age, f"{income:.2f}", months, calls, f"{usage:.1f}", plan, region
        lines.append(",".join(map(str, (*cells, "yes" if risk > 0 else "no"))))
    path.write_text("\n".join(lines) + "\n")
    return path
