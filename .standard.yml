ruby_version: 3.1
ignore:
  - "vendor/**/*"
  - "tmp/**/*"
  # These ask for more than Ruby 2.0 has.
  - "probe/**/*":
    - Performance/BindCall
    - Performance/RegexpMatch
    - Style/HashSlice
    - Style/SafeNavigation
    - Style/UnpackFirst
