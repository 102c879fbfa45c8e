"""A recording as the plain, bounded steps of `flashtree.steps`."""
