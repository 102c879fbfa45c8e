"""The child processes that run snippets: both ends of the pipe, and what runs inside."""
