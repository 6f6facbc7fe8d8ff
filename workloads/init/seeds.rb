# frozen_string_literal: true

# Makes the data that every trial starts from, in Railgauge's own copy of the database. The more it is like your real
# data, the more the results are like production. Remove a step, or add Ruby of your own between them.
require ENV.fetch("RAILGAUGE_SEEDER") { abort "This is for Railgauge's copy of the database. Use `railgauge run`." }

Railgauge.seed do |data|
  data.prepare_database   # as `rails db:prepare` does
  data.load_seeds         # db/seeds.rb, if the database is new
  data.load_fixtures      # into the tables that are still empty
  data.make_accounts      # railgauge1, railgauge2, ... with the password Railgauge-sample-1

  # Rows of your own go here. `data.accounts` has the accounts, and FactoryBot can be used.

  data.fill_tables rows: 30, except: []   # from your factories, or else from the schema
  data.load_test_rows                     # railgauge/test_rows.yml, if `init --tests` has written it
end
