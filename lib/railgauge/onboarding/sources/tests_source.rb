# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Sources
      # Proposes actions, and the rows that they need, from the requests of a Rails app's own tests.
      class TestsSource < Source
        FEWEST_FROM_ROUTES = 12 #: Integer

        # @rbs @suites: Array[Tests::Suite]
        # @rbs @notify: notify
        # @rbs @recording: Tests::Recording
        # @rbs @choice: Tests::Choice
        # @rbs @report: RouteReport?

        # Takes the paths of the tests, or none for the usual ones.
        #: (Array[String], outline: Outline, notify: notify) -> TestsSource
        def self.given(paths, outline:, notify:)
          raise InputError.new("--tests needs a Rails app", hint: "--har works for any Rack app") unless outline.rails?

          new(Tests::Suite.all_in(outline.root, paths), notify:)
        end

        #: (Array[Tests::Suite], notify: notify) -> void
        def initialize(suites, notify:)
          super()
          @suites = suites
          @notify = notify
          @report = nil
          use(Tests::Recording.new)
        end

        # The routes can still give a scenario, if the tests cannot be run.
        # @rbs override
        def gather(workload, variant)
          use(Tests::SuiteRun.new(@suites, notify: @notify).call(workload, variant))
          workload
        rescue MeasureError, InputError => error
          error.details&.then { |details| @notify.call(System::Masking::Known.scrub(details)) }
          cause = [error.message, error.hint].compact.join("; ")
          use(Tests::Recording.new(interruption: "The tests could not be run: #{cause}"))
          workload
        end

        # @rbs override
        def files
          return {} if @choice.plays.empty?

          uploads = @choice.plays.flat_map(&:requests).flat_map { |request| request.parts("upload") }
          files = uploads.to_h { |upload| ["railgauge/#{Tests::Names.path_of(upload)}", upload.content] }
          files.merge(Tests::DataFile::PATH => Tests::DataFile.new(@recording, @choice).to_s)
        end

        # @rbs override
        def study(_tryout, report)
          @report = report
        end

        # The writes come first, so that a page which one of them breaks is noticed.
        # @rbs override
        def actions
          sign_in = Tests::SignIn.new(@recording, @choice.accounts, @report)
          plays = @choice.plays.partition { |play| !play.request.read? }.flatten(1)
          plays.map { |play| Tests::PlayText.new(play, @choice.accounts, sign_in).draft }
        end

        # The routes' own pages stay where no test has given one, and stand in for a test's that fails.
        # @rbs override
        def revise(drafts)
          own = actions.map { |draft| with_fallback(draft, drafts) }
          covered = own.reject(&:problem).map(&:target)
          rest = drafts.reject { |draft| covered.include?(draft.target) }
          own + rest.map { |draft| draft.with(room: draft.room&.clamp((own.size + FEWEST_FROM_ROUTES)..)) }
        end

        # @rbs override
        def remarks = Tests::Remarks.new(@recording, @choice).paragraphs

        private

        #: (Tests::Recording) -> void
        def use(recording)
          @recording = recording
          @choice = Tests::Choice.new(recording)
        end

        #: (Draft, Array[Draft]) -> Draft
        def with_fallback(draft, guesses)
          guess = guesses.find { |each| each.name == draft.name && each.target == draft.target }
          guess ? draft.with(fallbacks: draft.fallbacks + guess.ways) : draft
        end
      end
    end
  end
end
