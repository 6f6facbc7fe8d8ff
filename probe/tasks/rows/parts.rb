# frozen_string_literal: true

%w[
  table databases/database databases/sqlite databases/sqlite_search databases/postgres databases/mysql
  discovery models names link links plan sizes uniqueness planner
  values/digits values/tagged_text values/variations values/source values/repeats values/shifts insertion
  counters room growth cache/entry cache/fresh_values cache/drift cache/sqlite_cache cache/postgres_cache
].each { |part| require_relative part }
