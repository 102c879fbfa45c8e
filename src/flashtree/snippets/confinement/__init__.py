"""How the operating system holds a snippet in. All of it runs in the child processes."""
