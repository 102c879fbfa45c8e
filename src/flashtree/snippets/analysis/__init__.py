"""Reading a snippet without running it, to tell whether the sandbox can be exact."""
