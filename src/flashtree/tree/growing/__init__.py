"""From numbers to a tree: the criteria, the split search, growth and pruning."""
