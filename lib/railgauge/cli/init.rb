# frozen_string_literal: true

module Railgauge
  module CLI
    # Sets an app up for `railgauge run`, and says how each action fared.
    class Init < Command
      # Of the actions that work.
      MOST_LISTED = 12 #: Integer
      NEXT = "Next: `railgauge run` in that folder.\n" #: String
      NEXT_WITH_RECORDING = <<~TEXT #: String
        The app makes outside calls, and none was let through.
        Next: `railgauge record` in that folder, which makes them for real and keeps the answers. Then `railgauge run`.
      TEXT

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
        set_up(folder) if force? || !Onboarding::Files.complete_in?(folder)
        written = "Wrote #{workflow.write.join(" and ")}. Commit both."
        show_cleaned([written, *workflow.remarks.flat_map { |remark| Reports::Text.wrap(remark, rest: "") }])
      end

      #: (String) -> void
      def set_up(folder)
        init, drafts = Heartbeat.around(console.notifier) do |notify|
          started = start(folder, notify)
          [started, write_and_try(started)] #: [Onboarding::Init, Array[Onboarding::Draft]]
        end
        fence = Reports::Prose::FenceNotes.new([init.fencing]).lines
        remarks = (init.remarks + init.reach).flat_map { |remark| Reports::Text.wrap(remark, rest: "") }
        show_cleaned([*table_of(drafts.reject(&:dropped?)), *fence, files_written_by(init), *remarks])
        check_any_worked(drafts)
        console.show("Actions that failed are commented out. ") if drafts.reject(&:dropped?).any?(&:problem)
        console.show(init.needs_recording? ? NEXT_WITH_RECORDING : NEXT)
      end

      #: (String, notify) -> Onboarding::Init
      def start(folder, notify)
        named = Onboarding::Sources::Given::TABLE.keys.select { |option| options.given?(option) }
        sources = named.to_h { |option| [option, options.texts(option)] }
        allow = Config::Arguments::Options.new(options.settings).allowed
        Onboarding::Init.new(folder, sources:, ruby: options.text("ruby"), allow:, force: force?, notify:)
      end

      #: (Onboarding::Init) -> Array[Onboarding::Draft]
      def write_and_try(init)
        init.call
      rescue Error
        console.tell("#{files_written_by(init)} Mend what follows, and `railgauge init` goes on from there.")
        raise
      end

      #: (Array[Onboarding::Draft]) -> void
      def check_any_worked(drafts)
        return if drafts.empty? || !drafts.all?(&:problem)

        hint = "mend #{Onboarding::Files::SCENARIO}, then try `railgauge run`"
        raise MeasureError.new("no action worked", hint:)
      end

      #: (Array[Onboarding::Draft]) -> Array[String]
      def table_of(drafts)
        return [] if drafts.empty?

        unlisted = drafts.reject { |draft| draft.problem || draft.calls_outside }.drop(MOST_LISTED)
        rows = (drafts - unlisted).map { |draft| row_of(draft) }
        rows << ["  ok    ", "and #{unlisted.size} more", ""] if unlisted.any?
        Reports::Grid.new(rows, left: [1, 2]).lines
      end

      #: (Onboarding::Draft) -> Array[String]
      def row_of(draft)
        return ["  kept  ", draft.name, "needs the answer to an outside call"] if draft.calls_outside

        [draft.problem ? "  failed" : "  ok    ", draft.name, draft.problem.to_s]
      end

      #: (Onboarding::Init) -> String
      def files_written_by(init)
        written = init.files.written.sort
        written.empty? ? "The files are as they were." : "Wrote #{written.join(", ")}."
      end

      #: (Array[String]) -> void
      def show_cleaned(lines) = console.show("#{console.clean(lines.join("\n"))}\n")
    end
  end
end
