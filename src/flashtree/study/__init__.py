"""The queue, the study session and statistics. Nothing here prints or reads."""
