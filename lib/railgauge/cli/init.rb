# frozen_string_literal: true

module Railgauge
  module CLI
    # Sets an app up for `railgauge run`, and says how each action fared.
    class Init
      # @rbs @init: Onboarding::Init
      # @rbs @folder: String
      # @rbs @force: bool
      # @rbs @har: String?
      # @rbs @ruby: String?
      # @rbs @console: Console

      #: (String, har: String?, ruby: String?, force: bool, console: Console) -> void
      def initialize(folder, har:, ruby:, force:, console:)
        @console = console
        @folder = folder
        @force = force
        @har = har
        @ruby = ruby
      end

      # An app that is set up already gets only the workflow.
      #: (ci: bool) -> Integer
      def call(ci:)
        workflow = Onboarding::Workflow.new(@folder, force: @force) if ci
        set_up unless workflow && !@force && File.file?(File.join(@folder, Config::ExperimentFile::USUAL_FILE))
        @console.result("#{@console.clean("Wrote #{workflow.write}.")}\n") if workflow
        Main::DONE
      end

      private

      #: () -> void
      def set_up
        @init = Onboarding::Init.new(@folder, har: @har, ruby: @ruby, force: @force, notify: ->(text) { @console.tell(text) })
        tried = @init.call
        width = tried.map { |draft| draft.name.size }.max.to_i
        lines = tried.map { |draft| "  #{draft.problem ? "failed" : "ok    "}  #{draft.name.ljust(width)}  #{draft.problem}".rstrip }
        @console.result("#{@console.clean([*lines, written].join("\n"))}\n")
        raise MeasureError.new("no action worked", hint: "mend #{Onboarding::Init::SCENARIO}, then try `railgauge run`") if tried.any? && tried.all?(&:problem)

        @console.result("#{"Actions that failed are commented out. " if tried.any?(&:problem)}Next: `railgauge run` in that folder.\n")
      rescue TrialFailure
        @console.tell("#{written} They need mending, because:")
        raise
      end

      #: () -> String
      def written = "Wrote #{@init.files.join(", ")}."
    end
  end
end
