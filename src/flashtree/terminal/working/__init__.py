"""Drawing the steps that `flashtree.tree.working` records."""
