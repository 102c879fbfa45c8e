- id: flashtree-check
  name: flashtree check
  description: Validate flashtree decks and verify their claims.
  entry: flashtree check
  language: python
  types: [yaml]
  # Hidden files and folders hold other tools' settings.
  exclude: (^|/)\.
  require_serial: true
