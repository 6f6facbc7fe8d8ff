# frozen_string_literal: true

module Railgauge
  module Onboarding
    # Looks at an app, tries out a scenario for it, and writes the files that `railgauge run` needs.
    class Init
      attr_reader :files #: Files

      # @rbs @outline: Outline
      # @rbs @given: Array[Source] -- those that options name
      # @rbs @seeds: Array[Source] -- one, if the app has a database
      # @rbs @settings: Settings
      # @rbs @notify: notify
      # @rbs @refusals: Array[Refusal]
      # @rbs @job_caveats: Array[Caveat]
      # @rbs @report: RouteReport?
      # @rbs @tried: ScenarioText?

      # Refuses all that can be known to be wrong before a long step. `sources` has the values of each option of
      # Sources::Given that the user gave.
      # @rbs folder: String
      # @rbs sources: Hash[String, Array[String]]
      # @rbs ruby: String?
      # @rbs allow: Array[String]
      # @rbs force: bool
      # @rbs notify: notify
      # @rbs return: void
      def initialize(folder, sources:, ruby:, allow:, force:, notify:)
        @outline = Outline.new(folder)
        @notify = notify
        @files = Files.new(@outline.root, force:)
        notify.call("Found #{@outline.description}")
        Prerequisites.new(@outline).check(&notify)
        @given = Sources::Given.all(sources, outline: @outline, notify:)
        @seeds = @outline.database? ? [Sources::SeedsSource.new(@outline, notify:)] : []
        @settings = earlier_settings(ruby) || Settings.found_in(@outline, ruby:, notify:)
        @settings.allow(allow)
        @refusals = []
        @job_caveats = []
      end

      # The actions, with the problem of each that failed; none, if they could not be tried yet.
      #: () -> Array[Draft]
      def call
        System::MachineLock.hold(waiting: @notify) do
          draft_scenario
          files.draft(Files::EXPERIMENT, @settings.to_yaml)
          can_copy = @seeds.empty? || files.kept?(Files::EXPERIMENT) || choose_database
          next leave_undecided unless can_copy

          gather
          try_out { |tryout| write_and_try(tryout) }
        end
      end

      # Of all its tries, without the outside calls, which a recording will answer.
      #: () -> Analysis::Fencing
      def fencing
        workload = @settings.workload
        guards = [Fence::Guard.for(workload)]
        refusals = @refusals.reject(&:web?)
        Analysis::Fencing.of(workload.name, guards:, refusals:, variants: [@settings.variant.name])
      end

      # Whether the app makes outside calls that have no answers yet.
      #: () -> bool
      def needs_recording? = @refusals.any?(&:web?)

      # What else the user should know. Jobs may fail only for want of a recording.
      #: () -> Array[String]
      def remarks
        lines = [*@seeds, *@given].flat_map(&:remarks) + @settings.remarks
        needs_recording? ? lines : lines + @job_caveats.map(&:message)
      end

      # How far the scenario got, which is what `init` ends with.
      #: () -> Array[String]
      def reach = @tried&.then { |tried| Trying::Summary.new(tried, @report).paragraphs } || []

      private

      #: (String?) -> Settings?
      def earlier_settings(ruby)
        draft_scenario if files.kept?(Files::EXPERIMENT)
        experiment = files.earlier_experiment
        return unless experiment

        @notify.call("Going on from #{Files::EXPERIMENT}")
        Settings.of(experiment, ruby:)
      end

      #: () -> void
      def draft_scenario
        sources = [Sources::RackSource.new(@outline)]
        files.draft(Files::SCENARIO, ScenarioText.proposed(sign_in_from: [], actions_from: sources).to_s)
      end

      # An app names its missing variables one at a time. A try needs no delay.
      #: [T] () { (Tryout) -> T } -> T
      def try_out
        workload = @settings.workload.with(database_latency_seconds: 0.0)
        Tryout.open(workload, @settings.variant, notify: @notify) do |tryout|
          result = yield tryout
          @refusals += tryout.take_refusals
          result
        end
      rescue Error => error
        variable = MissingVariable.behind(error) || raise
        raise variable.explain(error) if files.kept?(Files::EXPERIMENT) || !@settings.stand_in_for(variable)

        @notify.call("The app demands #{variable.name}, which gets a made-up value")
        files.redraft(Files::EXPERIMENT, @settings.to_yaml)
        retry
      end

      # Tells whether each trial can have a copy of it.
      #: () -> bool
      def choose_database
        choice = Databases::Choice.new(@outline.root, try_out(&:databases))
        Databases::Reach.new(@settings.workload).check(choice) if choice.copied?
        @settings.use_database(choice)
        choice.copied?
      end

      #: () -> Array[Draft]
      def leave_undecided
        @settings.workload = @settings.workload.with(setup: Sources::SeedsSource::SETUP)
        @seeds.each { |source| source.files.each { |path, text| files.write(path, text) } }
        write_untried(propose_scenario, because: "its database needs a decision: see #{Files::EXPERIMENT}")
      end

      # The files of a source that the user has named belong to the new scenario, so they replace earlier ones.
      #: () -> void
      def gather
        [*@seeds, *@given].each do |source|
          @settings.workload = source.gather(@settings.workload, @settings.variant)
          source.files.each do |path, text|
            @given.include?(source) ? files.replace(path, text) : files.write(path, text)
          end
        end
        files.write(Files::EXPERIMENT, @settings.to_yaml)
      end

      #: (Tryout) -> Array[Draft]
      def write_and_try(tryout)
        tryout.prepare
        scenario = study(tryout)
        if lacks_password?(scenario)
          reason = "the recorded password was left out: export it as #{Har::Fields::PASSWORD_VARIABLE}"
          return write_untried(scenario, because: reason)
        end

        try(scenario, tryout)
      rescue Error => error
        raise unless error.code == :outside_call

        @notify.call("The actions were not tried, because the app cannot start or sign in without an outside call. " \
          "After `railgauge record`, `railgauge init` gets further")
        []
      end

      #: (Tryout) -> ScenarioText
      def study(tryout)
        report = @report = read_routes(tryout) if @outline.rails?
        [*@seeds, *@given].each { |source| source.study(tryout, report) }
        return propose_scenario unless report

        form = report.sign_in_form
        @notify.call("Signing in at #{form.page}") if form && report.account
        propose_scenario(Sources::RoutesSource.new(report)).for_app(report)
      end

      #: (Tryout) -> RouteReport
      def read_routes(tryout)
        @notify.call("Reading the routes")
        tryout.routes
      end

      # Until an action has worked, the scenario counts as unfinished.
      #: (ScenarioText, Tryout) -> Array[Draft]
      def try(scenario, tryout)
        files.redraft(Files::SCENARIO, scenario.to_s)
        @notify.call("Trying #{Reports::Numbers.count(scenario.actions.size, "action")}")
        tried = @tried = tryout.try(scenario, file: files.path_of(Files::SCENARIO))
        @given.each { |source| source.review(tried.actions) }
        @settings.jit = tryout.jit
        @job_caveats = tryout.job_caveats
        write_files(tried) unless tried.actions.all?(&:problem)
        tried.actions
      end

      # What the user gave says best what the actions are. But the app's own sign-in comes first, since the passwords
      # of the seeded accounts are known.
      #: (*Source) -> ScenarioText
      def propose_scenario(*app_sources)
        ScenarioText.proposed(
          sign_in_from: [*app_sources, *@given],
          actions_from: [*@given, *app_sources, Sources::RackSource.new(@outline)]
        )
      end

      #: (ScenarioText) -> bool
      def lacks_password?(scenario)
        variable = Har::Fields::PASSWORD_VARIABLE
        !ENV.key?(variable) && scenario.sign_in.to_a.any? { |line| line.include?(variable) }
      end

      #: (ScenarioText, because: String) -> Array[Draft]
      def write_untried(scenario, because:)
        write_files(scenario)
        @notify.call("The actions were not tried, because #{because}")
        []
      end

      #: (ScenarioText) -> void
      def write_files(scenario)
        files.write(Files::EXPERIMENT, @settings.to_yaml)
        files.write(Files::SCENARIO, scenario.to_s)
      end
    end
  end
end
