"""Tables as people save them: rows of cells for `import`, and features for `fit`."""
