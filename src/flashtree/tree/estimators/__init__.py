"""The estimators, under scikit-learn's names and meanings."""
