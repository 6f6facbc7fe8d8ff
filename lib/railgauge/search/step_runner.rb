# frozen_string_literal: true

module Railgauge
  module Search
    # Runs the steps of a search, each in a run folder of its own, so that the same search again resumes.
    # It is a search's only way to the machine, so a test can put a simulation in its place.
    class StepRunner
      # @rbs!
      #   interface _Elsewhere
      #     def call: (
      #       Experiment, out: String, progress: Running::Runner::_Progress, budget_seconds: Float?, aim: Aim
      #     ) -> Run
      #   end

      # A search has many steps, and these notes would come with each.
      QUIET_NOTES = %i[piloting sized already_finished out_of_time].freeze #: Array[Symbol]

      # @rbs @elsewhere: _Elsewhere?
      # @rbs @folder: String
      # @rbs @notify: notify
      # @rbs @progress: Running::Notes

      # `elsewhere` measures a step in place of this machine.
      #: (String, notify: notify, ?elsewhere: _Elsewhere?) -> void
      def initialize(folder, notify:, elsewhere: nil)
        @elsewhere = elsewhere
        @folder = folder
        @notify = notify
        @progress = Running::Notes.new(->(text) { notify.call("  #{text}") }, except: QUIET_NOTES)
      end

      # A step that fails raises the runner's own error, with its `variant` and `code`.
      #: (String, Experiment, ?budget_seconds: Float?, ?aim: Aim) -> Run
      def run(step_name, experiment, budget_seconds: nil, aim: Aim::SIZE)
        make_folder
        out = folder_of(step_name, experiment)
        elsewhere = @elsewhere
        return elsewhere.call(experiment, out:, progress: @progress, budget_seconds:, aim:) if elsewhere

        Running::Runner.new(experiment, out:, progress: @progress, budget_seconds:, aim:).call
      end

      #: () -> void
      def make_folder = Store::OutFolder.make(@folder)

      # Saves a file that steps need beside their folders, and gives its whole path.
      #: (String, String) -> String
      def keep(name, content)
        make_folder
        File.expand_path(name, @folder).tap { |path| System::AtomicFile.write(path, content) }
      end

      # The folder may be one of the user's own, so the pattern must match only what `keep` has saved.
      #: (String) -> void
      def discard(pattern) = Dir.glob(pattern, base: @folder).each { |path| File.delete(File.join(@folder, path)) }

      # Whether a variant's settings take effect on its Ruby.
      #: (Workload, Variant) -> bool
      def possible?(workload, variant)
        Checks::Schedule.try(workload, variant)
        true
      rescue InputError
        false
      end

      # The workers and threads of the app's own config/puma.rb. Nil if it has none.
      #: (Workload, Variant) -> ServerSettings?
      def configured_server(workload, variant)
        experiment = Experiment.new(name: workload.name, workloads: [workload], variants: [variant])
        Measuring::App::Driver.open(workload, experiment, notify: @notify) do |driver|
          driver.install
          file = Staging::PumaFile.new(driver.slots.fetch(0))
          file.read(driver.data).server if file.path
        end
      end

      # The variants, such that each keeps in any step the Ruby that it has among all of them.
      #: (Workload, Array[Variant]) -> Array[Variant]
      def settled(workload, variants) = Staging::Revisions::RubyChoice.new(workload, variants).settled

      #: () -> Float
      def now = System::Clock.now

      private

      # It is named by the experiment too, so a search that takes another turn starts a folder of its own.
      #: (String, Experiment) -> String
      def folder_of(step_name, experiment)
        digest = Store::Planning.new(experiment, {}).digest
        File.join(@folder, "#{step_name}-#{digest[0, 8]}")
      end
    end
  end
end
