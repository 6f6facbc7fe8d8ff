# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # Reads a command's metrics and its checksum from what it printed. Where a pattern matches more than once, the last counts.
      class CommandOutput
        # @rbs @workload: Workload
        # @rbs @watch: Trials::ProcessSupervisor
        # @rbs @text: String

        #: (Staging::Slot, Trials::ProcessSupervisor) -> void
        def initialize(slot, watch)
          @workload = slot.workload
          @watch = watch
          @text = (@workload.checksum || @workload.extracts.any?) ? File.read(slot.log, encoding: "UTF-8").scrub.gsub(/\e\[[\d;]*m/, "").gsub("\r\n", "\n") : ""
        end

        #: () -> Hash[String, Float]
        def metrics
          @workload.extracts.to_h do |extract|
            text = matches(extract.pattern, extract.name).last.to_s
            value = Float(text.match?(/\A\d{1,3}(,\d{3})+(\.\d+)?\z/) ? text.delete(",") : text, exception: false)
            [extract.name, value&.finite? ? value : @watch.fail_with("printed #{text[0, 40].inspect} as #{extract.name}, which is not a number", hint: "the pattern's first group must hold the number alone")]
          end
        end

        # Every match is part of it.
        #: () -> String?
        def checksum = @workload.checksum&.then { |pattern| matches(pattern, "checksum").join(" ") }

        private

        #: (String, String) -> Array[String]
        def matches(pattern, name)
          found = @text.scan(Regexp.new(pattern)).map { |match| Array(match).first.to_s }
          found.empty? ? @watch.fail_with("printed nothing that matches the pattern of #{name}", hint: "the pattern is /#{pattern}/") : found
        end
      end
    end
  end
end
