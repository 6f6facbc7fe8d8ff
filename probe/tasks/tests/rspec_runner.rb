require "rspec/core"

module RailgaugeProbe
  module TestsTask
    # Runs RSpec's examples with the app's own options and hooks.
    class RspecRunner
      def initialize
        @options = ::RSpec::Core::ConfigurationOptions.new(%w[--no-fail-fast --order defined --format progress])
        @options.configure(::RSpec.configuration)
        # An error in a file that the options require is met again by each spec file, and named there.
        ::RSpec.world.wants_to_quit = false
      end

      def counts
        ::RSpec.world.example_groups.map { |group| [group, group.descendant_filtered_examples.size] }.to_h
      end

      def run(budget, recorder)
        ::RSpec::Core::Example.prepend(around_each_example(budget, recorder))
        ::RSpec::Core::Runner.new(@options).run_specs(::RSpec.world.example_groups)
      end

      private

      # An `around` hook would lie within the transaction of the example.
      def around_each_example(budget, recorder)
        Module.new do
          define_method(:run) do |*arguments|
            next true unless budget.take(example_group.parent_groups.last)

            recorder.record(location.sub(%r{\A\./}, "")) do
              super(*arguments)
              next :skipped if execution_result.status == :pending

              exception ? "#{exception.class}: #{exception.message}" : :passed
            end
            true
          end
        end
      end
    end
  end
end
