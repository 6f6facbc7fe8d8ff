# frozen_string_literal: true

module Railgauge
  module CLI
    # Sets an app up for `railgauge run`, and says how each action fared.
    class Init
      # @rbs @init: Onboarding::Init
      # @rbs @console: Console

      #: (String, har: String?, ruby: String?, force: bool, console: Console) -> void
      def initialize(folder, har:, ruby:, force:, console:)
        @console = console
        @init = Onboarding::Init.new(folder, har:, ruby:, force:, notify: ->(text) { console.tell(text) })
      end

      #: () -> Integer
      def call
        tried = @init.call
        width = tried.map { |draft| draft.name.size }.max.to_i
        lines = tried.map { |draft| "  #{draft.problem ? "failed" : "ok    "}  #{draft.name.ljust(width)}  #{draft.problem}".rstrip }
        @console.result("#{@console.clean([*lines, written].join("\n"))}\n")
        raise MeasureError.new("no action worked", hint: "mend #{Onboarding::Init::SCENARIO}, then try `railgauge run`") if tried.any? && tried.all?(&:problem)

        @console.result("#{"Actions that failed are commented out. " if tried.any?(&:problem)}Next: `railgauge run` in that folder.\n")
        Main::DONE
      rescue Workloads::TrialFailure
        @console.tell("#{written} They need mending, because:")
        raise
      end

      private

      #: () -> String
      def written = "Wrote #{@init.files.join(", ")}."
    end
  end
end
