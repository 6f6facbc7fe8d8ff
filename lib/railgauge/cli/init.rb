# frozen_string_literal: true

module Railgauge
  module CLI
    # Sets an app up for `railgauge run`, and says how each action fared.
    class Init < Command
      #: (String) -> Integer
      def call(folder)
        System::Masking::Known.add(System::Secrets.in_app(folder))
        options.given?("ci") ? set_up_with_workflow(folder) : set_up(folder)
        ExitCode::DONE
      end

      private

      #: () -> bool
      def force? = options.given?("force")

      # The workflow comes first, so that it refuses before any work. An app that is set up already gets only that.
      #: (String) -> void
      def set_up_with_workflow(folder)
        workflow = Onboarding::Workflow.new(folder, force: force?)
        set_up_already = File.file?(File.join(folder, Config::ExperimentFile::USUAL_FILE))
        set_up(folder) if force? || !set_up_already
        show_cleaned(["Wrote #{workflow.write.join(" and ")}. Commit both."])
      end

      #: (String) -> void
      def set_up(folder)
        init = Onboarding::Init.new(
          folder, har: options.text("har"), ruby: options.text("ruby"), force: force?, notify: console.notifier,
          allow: Config::Arguments::Options.new(options.settings).allowed
        )
        drafts = write_and_try(init)
        fence = Reports::Prose::FenceNotes.new([init.fencing]).lines
        show_cleaned([*table_of(drafts), *fence, files_written_by(init)])
        check_any_worked(drafts)
        console.show("Actions that failed are commented out. ") if drafts.any?(&:problem)
        console.show("Next: `railgauge run` in that folder.\n")
      end

      #: (Onboarding::Init) -> Array[Onboarding::Draft]
      def write_and_try(init)
        init.call
      rescue TrialFailure
        console.tell("#{files_written_by(init)} They need mending, because:")
        raise
      end

      #: (Array[Onboarding::Draft]) -> void
      def check_any_worked(drafts)
        return if drafts.empty? || !drafts.all?(&:problem)

        raise MeasureError.new("no action worked", hint: "mend #{Onboarding::Init::SCENARIO}, then try `railgauge run`")
      end

      #: (Array[Onboarding::Draft]) -> Array[String]
      def table_of(drafts)
        return [] if drafts.empty?

        rows = drafts.map do |draft|
          outcome = draft.problem ? "failed" : "ok    "
          ["  #{outcome}", draft.name, draft.problem.to_s]
        end
        Reports::Grid.new(rows, left: [1, 2]).lines
      end

      #: (Onboarding::Init) -> String
      def files_written_by(init) = "Wrote #{init.files.join(", ")}."

      #: (Array[String]) -> void
      def show_cleaned(lines) = console.show("#{console.clean(lines.join("\n"))}\n")
    end
  end
end
