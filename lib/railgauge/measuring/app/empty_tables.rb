# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Tells when an app's pages had nothing to show. Most apps read some empty table, so that alone is no caveat.
      class EmptyTables
        CODE = "empty_tables" #: String
        # The probe counts no further.
        ENOUGH_ROWS = 5 #: Integer
        # Signing in fills these, whatever the pages have to show.
        OF_SIGNING_IN = /(\A|_)(users|accounts|sessions)\z/ #: Regexp
        MOST_NAMED = 5 #: Integer

        # @rbs @workload: String
        # @rbs @actions: Array[String]
        # @rbs @sizes: Hash[String, Integer]

        # `sizes` has the rows of each table that the actions queried.
        #: (String, actions: Array[String], sizes: Hash[String, Integer]) -> void
        def initialize(workload, actions:, sizes:)
          @workload = workload
          @actions = actions
          @sizes = sizes
        end

        #: () -> Array[Caveat]
        def caveats
          empty = @sizes.select { |_table, rows| rows.zero? }.keys.grep_v(/sessions\z/).sort
          return [caveat(empty).with(clause: "the pages had next to no rows to show")] if empty.any? && bare?

          subjects = empty.select { |table| subject?(table) }
          subjects.empty? ? [] : [caveat(subjects)]
        end

        private

        #: () -> bool
        def bare? = @sizes.none? { |table, rows| rows >= ENOUGH_ROWS && !table.match?(OF_SIGNING_IN) }

        # As "stories" is of the action "stories_index", or of the path "/stories".
        #: (String) -> bool
        def subject?(table) = @actions.any?(/(\A|[^a-z])#{Regexp.escape(table)}([^a-z]|\z)/i)

        #: (Array[String]) -> Caveat
        def caveat(tables)
          names = tables.first(MOST_NAMED).join(", ")
          names += " and #{tables.size - MOST_NAMED} more" if tables.size > MOST_NAMED
          message = "The actions of #{@workload} read empty tables (#{names}), so they skipped the work that rows " \
            "bring, and a change to it cannot show. Make rows in `setup`, as the railgauge/seeds.rb of `init` does."
          Caveat.new(code: CODE, message: System::Masking::Known.scrub(message), workload: @workload)
        end
      end
    end
  end
end
