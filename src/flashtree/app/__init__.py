"""The work behind the commands: settings, the workspace, consent, checking and editing."""
