"""The work behind the commands: settings, consent, checking and editing. It never prints."""
