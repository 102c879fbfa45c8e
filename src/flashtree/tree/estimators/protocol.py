"""What scikit-learn's tools expect of an estimator, without importing scikit-learn.

It takes most of a second to load. Its own classes are used only once the program has loaded them.
"""

import sys
import warnings
from dataclasses import fields
from typing import Any, Self

from flashtree.tree import inputs
from flashtree.tree.inputs import EngineError


class Parameterised:
    """The base of a dataclass whose fields are an estimator's parameters. `fit` checks them."""

    def __repr__(self) -> str:
        changed = ", ".join(f"{name}={value!r}" for name, value in changed_parameters(self).items())
        return f"{type(self).__name__}({changed})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """With `deep`, an inner estimator's too, under names like `estimator__max_depth`."""
        names = sorted(field.name for field in fields(self))  # type: ignore[arg-type]
        parameters = {name: getattr(self, name) for name in names}
        for name, value in list(parameters.items()):
            if deep and isinstance(value, Parameterised):
                parameters |= {f"{name}__{key}": own for key, own in value.get_params().items()}
        return parameters

    def set_params(self, **parameters: Any) -> Self:
        for name in sorted(parameters, key=lambda name: "__" in name):
            outer, _, inner = inputs.choice(name, "A parameter", self.get_params()).partition("__")
            if inner:
                getattr(self, outer).set_params(**{inner: parameters[name]})
            else:
                setattr(self, name, parameters[name])
        return self


def changed_parameters(estimator: Parameterised) -> dict[str, Any]:
    defaults, own = type(estimator)().get_params(deep=False), estimator.get_params(deep=False)
    return {name: value for name, value in own.items() if repr(value) != repr(defaults[name])}


def tags(classifies: bool) -> Any:
    from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags

    return Tags(
        estimator_type="classifier" if classifies else "regressor",
        target_tags=TargetTags(required=True),
        classifier_tags=ClassifierTags() if classifies else None,
        regressor_tags=None if classifies else RegressorTags(),
        input_tags=InputTags(allow_nan=True),
    )


def register_tree(kind: type, classifies: bool) -> None:
    """Let a tree pass for scikit-learn's own, which `export_text` and `plot_tree` insist on."""
    name = "DecisionTreeClassifier" if classifies else "DecisionTreeRegressor"
    if theirs := getattr(sys.modules.get("sklearn.tree"), name, None):
        theirs.register(kind)


def not_fitted(estimator: object) -> Exception:
    """An error that is also an AttributeError, so that `hasattr(model, "classes_")` is False."""
    kind = type("NotFittedError", (EngineError, _theirs("NotFittedError", AttributeError)), {})
    error: Exception = kind(
        f"This {type(estimator).__name__} is not fitted yet. Call fit(X, y) first."
    )
    return error


def one_target(y: Any) -> Any:
    """The targets as a flat array. Some words here are those that scikit-learn's checks expect."""
    if y is None:
        raise EngineError("This estimator requires y to be passed, but the target y is None.")
    inputs.refuse_sparse(y, "y")
    array = inputs.as_array(y)
    if array.ndim != 2 or not array.size:
        return array
    if array.shape[1] > 1:
        raise EngineError(
            f"y has {array.shape[1]} columns, but several targets are not supported. "
            "Fit a model for each."
        )
    warnings.warn(
        "A column-vector y was passed when a 1d array was expected. Pass a flat list instead.",
        _theirs("DataConversionWarning", UserWarning),
        stacklevel=4,
    )
    return array[:, 0]


def frame_columns(X: object) -> list[str] | None:
    """A DataFrame's column names, if all of them are text."""
    columns = list(getattr(X, "columns", ()))
    return columns if columns and all(isinstance(name, str) for name in columns) else None


def check_columns(fitted: list[str] | None, given: list[str] | None) -> None:
    if fitted is None or given is None or fitted == given:
        return
    unseen, absent = sorted({*given} - {*fitted}), sorted({*fitted} - {*given})
    causes = [
        *([f"Not seen in fit: {', '.join(unseen[:5])}."] if unseen else []),
        *([f"Now missing: {', '.join(absent[:5])}."] if absent else []),
    ]
    cause = " ".join(causes) or "They must be in the same order: pass X[model.feature_names_in_]."
    raise EngineError(f"The feature names should match those that were passed during fit. {cause}")


def _theirs(name: str, otherwise: type) -> Any:
    return getattr(sys.modules.get("sklearn.exceptions"), name, otherwise)
