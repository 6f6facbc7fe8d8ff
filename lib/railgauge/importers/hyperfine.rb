# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads what `hyperfine --export-json` writes. Each time is a process of its own, and so a run.
    class Hyperfine < Reader
      SUCCESS = [0, "0"].freeze #: Array[Integer | String]

      # @rbs override
      def tool = Tool.new(name: "hyperfine", kind: "command")

      # @rbs override
      def recognizes_file? = results.list? && results.items.all? { |result| result["command"].text? }

      # The same command twice is an A/A test.
      # @rbs override
      def read
        names = [] #: Array[String]
        results.items.zip(labels_of_results).flat_map do |result, labels|
          name = Config::Name.free(result["command"].to_s, names)
          names << name
          observations_of(result, name, labels.to_h)
        end
      end

      private

      #: () -> JsonPart
      def results = @file.json["results"]

      # A scan runs each of its commands with the same parameters. The label `command` counts those from 1.
      #: () -> Array[Hash[String, String]]
      def labels_of_results
        counts = Hash.new(0) #: Hash[Hash[String, String], Integer]
        results.items.map do |result|
          parameters = result["parameters"].entries.transform_values(&:to_s)
          counts[parameters] += 1
          parameters.empty? ? parameters : {"command" => counts[parameters].to_s}.merge(parameters)
        end
      end

      #: (JsonPart, String, Hash[String, String]) -> Array[Observation]
      def observations_of(result, name, labels)
        refuse_failure(result["exit_codes"], name)
        times = @file.seconds(result["times"], label: "times of `#{name}`")
        times.map { |seconds| Observation.new(name:, labels:, readings: {"time" => seconds.to_f}) }
      end

      # Old versions record no exit codes. Among them, null is a command that was killed.
      #: (JsonPart, String) -> void
      def refuse_failure(exit_codes, name)
        return if exit_codes.null?

        codes = exit_codes.list? ? exit_codes.items : [exit_codes]
        failed = codes.find { |exit_code| !exit_code.one_of?(SUCCESS) }
        return unless failed

        code = failed.value || "none"
        @file.refuse("`#{name}` failed with exit code #{code}, so its times are not those of its work",
          hint: "mend it, and run hyperfine again")
      end
    end
  end
end
