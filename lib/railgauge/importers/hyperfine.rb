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
        results.items.flat_map do |result|
          name = Config::Name.free(result["command"].to_s, names)
          names << name
          observations_of(result, name)
        end
      end

      private

      #: () -> JsonPart
      def results = @file.json["results"]

      #: (JsonPart, String) -> Array[Observation]
      def observations_of(result, name)
        refuse_failure(result["exit_codes"], name)
        labels = result["parameters"].entries.transform_values(&:to_s)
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
