# frozen_string_literal: true

module Railgauge
  module Search
    # Runs the steps of a search, each in a run folder of its own, so that the same search again resumes.
    class StepRunner
      # @rbs @folder: String
      # @rbs @notify: notify

      #: (String, notify: notify) -> void
      def initialize(folder, notify:)
        @folder = folder
        @notify = notify
      end

      # A step's folder is named by its experiment too, so a search that takes another turn starts its own.
      #: (String, Experiment, ?budget_seconds: Float?) -> Run
      def run(name, experiment, budget_seconds: nil)
        System::AtomicFile.write(File.join(@folder, ".gitignore"), "*\n") unless File.directory?(@folder)
        out = File.join(@folder, "#{name}-#{Store::Planning.new(experiment, {}).digest[0, 8]}")
        progress = Running::Notes.new(->(text) { @notify.call("  #{text}") }, except: %i[piloting sized already_finished])
        Running::Runner.new(experiment, out:, progress:, budget_seconds:).call
      end

      # Whether a variant's settings take effect on its Ruby.
      #: (Workload, Variant) -> bool
      def possible?(workload, variant)
        System::Scratch.open do |folder|
          Checks::Preflight.new(Rubies::Launch.new(variant, Rubies::Interpreter.for(variant), folder: workload.root, env: workload.env), File.join(folder, "probe")).call(workload)
        end
        true
      rescue InputError
        false
      end

      #: () -> Float
      def now = System::Clock.now
    end
  end
end
