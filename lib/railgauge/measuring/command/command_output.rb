# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # Reads a command's metrics and its checksum from what it printed.
      class CommandOutput
        COLOUR = /\e\[[\d;]*m/ #: Regexp
        WITH_THOUSANDS = /\A\d{1,3}(,\d{3})+(\.\d+)?\z/ #: Regexp
        SHOWN_LENGTH = 40 #: Integer

        # @rbs @slot: Staging::Slot
        # @rbs @supervisor: Trials::ProcessSupervisor
        # @rbs @text: String?

        # All that the slot's latest run has printed.
        #: (Staging::Slot) -> String
        def self.text_in(slot) = System::Utf8.scrubbed(File.binread(slot.log)).gsub(COLOUR, "").gsub("\r\n", "\n")

        #: (Staging::Slot, Trials::ProcessSupervisor) -> void
        def initialize(slot, supervisor)
          @slot = slot
          @supervisor = supervisor
        end

        # Where a pattern matches more than once, the last counts.
        #: () -> Hash[String, Float]
        def metrics
          @slot.workload.extracts.to_h do |extract|
            printed = matches(extract.pattern, name: extract.name).fetch(-1)
            [extract.name, number_in(printed, name: extract.name)]
          end
        end

        # Every match is part of it.
        #: () -> String?
        def checksum
          pattern = @slot.workload.checksum
          matches(pattern, name: "checksum").join(" ") if pattern
        end

        private

        #: () -> String
        def text = @text ||= CommandOutput.text_in(@slot)

        # The first group of each, or all of it if the pattern has none.
        #: (String, name: String) -> Array[String]
        def matches(pattern, name:)
          found = text.scan(Regexp.new(pattern)).map { |match| Array(match).first.to_s }
          return found if found.any?

          problem = "printed nothing that matches the pattern of #{name}"
          @supervisor.fail_with(problem, hint: "the pattern is /#{pattern}/")
        end

        #: (String, name: String) -> Float
        def number_in(printed, name:)
          digits = printed.match?(WITH_THOUSANDS) ? printed.delete(",") : printed
          number = Float(digits, exception: false)
          return number if number&.finite?

          shown = System::Masking::Known.scrub(printed)[0, SHOWN_LENGTH]
          problem = "printed #{shown.inspect} as #{name}, which is not a number"
          @supervisor.fail_with(problem, hint: "the pattern's first group must hold the number alone")
        end
      end
    end
  end
end
