module RailgaugeProbe
  module TestsTask
    # Runs Minitest's tests one by one in this process, whatever `parallelize` says.
    class MinitestRunner
      def initialize
        $LOAD_PATH.unshift(File.expand_path("test"))
      end

      def counts
        tests.map { |group, names| [group, names.size] }.to_h
      end

      def run(budget, recorder)
        tests.each do |group, names|
          names.each do |name|
            recorder.record(place_of(group, name)) { outcome_of(group.new(name).run) } if budget.take(group)
          end
        end
      end

      private

      def tests
        return {} unless defined?(::Minitest::Runnable)

        ::Minitest.seed = 1 if ::Minitest.respond_to?(:seed=)
        @tests ||= ::Minitest::Runnable.runnables.map { |group| [group, group.runnable_methods.sort] }.to_h
      end

      def place_of(group, name)
        group.instance_method(name).source_location.to_a.first(2).join(":").sub("#{Dir.pwd}/", "")
      end

      def outcome_of(result)
        return :skipped if result.skipped?

        result.passed? ? :passed : result.failure.message
      end
    end
  end
end
