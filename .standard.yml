ruby_version: 3.1
ignore:
  - "vendor/**/*"
  - "tmp/**/*"
