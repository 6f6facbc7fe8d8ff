# frozen_string_literal: true

module Railgauge
  module Manual
    # Makes a command measure as little as it can: by options where it has them, and else in its experiment file.
    class Shortening
      BY_FILE = %w[bisect plan run tune].freeze

      def initialize(step, app)
        @name, *@arguments = step.arguments
        @app = app
      end

      # Yields the options to add.
      def around
        return yield options unless BY_FILE.include?(@name)

        original = File.read(file)
        File.write(file, Psych.dump(shortened(Psych.safe_load(original, aliases: true))))
        yield ""
      ensure
        File.write(file, original) if original
      end

      private

      def options
        case @name
        when "compare" then "--exactly 2 --warmup 2 #{(@arguments.first == ".") ? "--actions 10" : "--iterations 5"}"
        when "profile" then "--actions 20 --warmup 2"
        when "audit" then "--margin 90%"
        when "demo" then "--exactly 2"
        else ""
        end
      end

      def file = File.join(@app, @arguments.grep(/\.yml\z/).first || "railgauge.yml")

      def shortened(experiment)
        workloads = experiment.fetch("workloads").transform_values do |workload|
          workload.merge(workload.key?("app") ? {"actions" => 10, "warmup" => 2} : {"iterations" => 2, "warmup" => 1})
        end
        experiment.merge("rounds" => {"exactly" => 2}, "workloads" => workloads)
      end
    end
  end
end
