"""The work of `flashtree fit`."""
