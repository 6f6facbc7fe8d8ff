module RailgaugeProbe
  module TestsTask
    # Names rows, since their ids repeat from test to test, and mean nothing in another database.
    class Labels
      def initialize
        @lasting = {}
        @taken = {}
        @counts = Hash.new(0)
        @told = {}
      end

      # The same in every test.
      def of_lasting(row)
        @lasting[[row.table.name, row.stored]] ||= take(fixture_label(row)) || fresh(row)
      end

      def fresh(row)
        label = nil
        label = take("#{row.table.singular}_#{@counts[row.table.name] += 1}") until label
        label
      end

      # True only the first time.
      def tell(label)
        !@told.key?(label) && (@told[label] = true)
      end

      private

      def take(label)
        @taken[label] = label unless label.nil? || @taken.key?(label)
      end

      def fixture_label(row)
        return unless defined?(::ActiveRecord::FixtureSet) && row.table.key

        set = ::ActiveRecord::FixtureSet.all_loaded_fixtures.values.find { |each| each.table_name == row.table.name }
        names = set ? set.fixtures.keys : []
        name = names.find { |each| ::ActiveRecord::FixtureSet.identify(each).to_s == row.id }
        "#{row.table.singular}_#{name.to_s.gsub(/\W/, "_")}" if name
      end
    end
  end
end
