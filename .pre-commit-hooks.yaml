- id: urigram-lint
  name: urigram lint
  description: Check the links in documents and data files
  entry: urigram lint
  language: python
  # A change to one file, or its deletion, can break a link in another.
  pass_filenames: false
  always_run: true
