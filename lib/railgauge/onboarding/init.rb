# frozen_string_literal: true

module Railgauge
  module Onboarding
    # Looks at an app, tries out a scenario for it, and writes the files that `railgauge run` needs.
    class Init
      SCENARIO = "railgauge/scenario.rb" #: String
      SEEDS = "railgauge/seeds.rb" #: String
      SEEDS_TEMPLATE = File.join(ROOT, "workloads/init/seeds.rb") #: String
      PREPARE_DATABASE = %w[bin/rails db:prepare].freeze #: Array[String]

      # Those that have been written, relative to the app.
      attr_reader :files #: Array[String]

      # @rbs @outline: Outline
      # @rbs @given_sources: Array[ScenarioText::_Source]
      # @rbs @deployment: Deployment
      # @rbs @variant: Variant
      # @rbs @jit: String? -- that of the app as it is deployed, once that is known
      # @rbs @notify: notify
      # @rbs @workload: Workload
      # @rbs @refusals: Array[Refusal]
      # @rbs @job_caveats: Array[Caveat]
      # @rbs @database: Databases::Choice?

      #: (String, har: String?, ruby: String?, allow: Array[String], force: bool, notify: notify) -> void
      def initialize(folder, har:, ruby:, allow:, force:, notify:)
        @outline = Outline.new(folder)
        refuse_to_overwrite unless force
        @given_sources = []
        @given_sources << read_recording(har, notify) if har
        @deployment = Deployment.new(@outline, plain_variant(ruby))
        @variant = @deployment.variant
        @jit = @variant.jit
        @notify = notify
        @workload = Config::ExperimentFile.with_recording(@outline.workload.with(allow:))
        @refusals = []
        @job_caveats = []
        @files = []
      end

      # The actions, with the problem of each that failed; none, if they could not be tried yet.
      #: () -> Array[Draft]
      def call
        System::MachineLock.hold(waiting: @notify) do
          announce_app
          database = choose_database if @outline.database?
          if database && !database.copied?
            write_untried(propose_scenario, because: "its database needs a decision: see railgauge.yml")
          else
            try_out(tryout_workload) { |tryout| write_and_try(tryout) }
          end
        end
      end

      # Of all its tries, without the outside calls, which a recording will answer.
      #: () -> Analysis::Fencing
      def fencing
        guards = [Fence::Guard.for(@workload)]
        Analysis::Fencing.of(@workload.name, guards:, refusals: @refusals.reject(&:web?), variants: [@variant.name])
      end

      # Whether the app makes outside calls that have no answers yet.
      #: () -> bool
      def needs_recording? = @refusals.any?(&:web?)

      # What else the user should know. Jobs may fail only for want of a recording.
      #: () -> Array[String]
      def remarks
        lines = [] #: Array[String]
        lines << ExperimentText::LATENCY_REMARK if @workload.database_latency_seconds.positive?
        lines.concat(@job_caveats.map(&:message)) unless needs_recording?
        lines
      end

      private

      #: [T] (Workload) { (Tryout) -> T } -> T
      def try_out(workload)
        Tryout.open(workload, @variant, notify: @notify) do |tryout|
          result = yield tryout
          @refusals += tryout.take_refusals
          result
        end
      end

      #: () -> void
      def refuse_to_overwrite
        paths = [Config::ExperimentFile::USUAL_FILE, SCENARIO, SEEDS]
        taken = paths.find { |path| File.exist?(in_app(path)) }
        raise InputError.new("#{taken} is there already", hint: "--force replaces what `init` wrote") if taken
      end

      #: (String, notify) -> Sources::HarSource
      def read_recording(file, notify)
        recording = Sources::HarSource.new(file)
        names = recording.left_out
        notify.call("Secrets left out of the recording: #{names.join(", ")}") if names.any?
        recording
      end

      # `--ruby` is read as `compare` would read it. Any workload will do for that.
      #: (String?) -> Variant
      def plain_variant(ruby)
        spec = "name=deployed"
        spec += ",ruby=#{ruby}" if ruby
        Config::CommandLine.experiment("builtin:forum", [spec]).baseline
      end

      #: () -> void
      def announce_app
        framework = @outline.rails? ? "Rails" : "Rack"
        server = @outline.server || "puma"
        @notify.call("Found a #{framework} app under #{server.capitalize}")
        @deployment.omissions.each { |omission| @notify.call(omission) }
      end

      #: () -> Databases::Choice
      def choose_database
        report = try_out(@workload, &:databases)
        choice = Databases::Choice.new(@outline.root, report)
        Databases::Reach.new(@workload).check(choice) if choice.copied?
        setup = [PREPARE_DATABASE, ["ruby", SEEDS]]
        @workload = @workload.with(env: choice.env, setup:, database_latency_seconds: choice.latency_seconds)
        @database = choice
      end

      # The seeds are not in the app yet, and a try needs no delay.
      #: () -> Workload
      def tryout_workload
        setup = @workload.setup.map { |words| words.map { |word| (word == SEEDS) ? SEEDS_TEMPLATE : word } }
        @workload.with(setup:, database_latency_seconds: 0.0)
      end

      #: (Tryout) -> Array[Draft]
      def write_and_try(tryout)
        tryout.prepare
        scenario = @outline.rails? ? propose_rails_scenario(tryout.routes) : propose_scenario
        if lacks_password?(scenario)
          reason = "the recorded password was left out: export it as #{Har::Fields::PASSWORD_VARIABLE}"
          return write_untried(scenario, because: reason)
        end

        write_files(scenario)
        tried = tryout.try(in_app(SCENARIO), scenario.actions)
        @jit = tryout.jit
        @job_caveats = tryout.job_caveats
        write_files(scenario.with(actions: tried)) unless tried.all?(&:problem)
        tried
      rescue Error => error
        raise unless error.code == :outside_call

        reason = "the app cannot start or sign in without an outside call. After `railgauge record`, " \
          "`railgauge init --force` gets further"
        write_untried(scenario || propose_scenario, because: reason)
      end

      # What the user gave says best what the actions are. But the app's own sign-in comes first, since the passwords
      # of the seeded accounts are known.
      #: (*ScenarioText::_Source) -> ScenarioText
      def propose_scenario(*app_sources)
        ScenarioText.proposed(
          sign_in_from: [*app_sources, *@given_sources],
          actions_from: [*@given_sources, *app_sources, Sources::RackSource.new(@outline)]
        )
      end

      #: (RouteReport) -> ScenarioText
      def propose_rails_scenario(report)
        form = report.sign_in_form
        @notify.call("Signing in through #{form.kind}") if form
        propose_scenario(Sources::RoutesSource.new(report)).with(headers: report.headers)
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
        contents = {Config::ExperimentFile::USUAL_FILE => experiment_text.to_s, SCENARIO => scenario.to_s}
        contents[SEEDS] = File.read(SEEDS_TEMPLATE) if @database
        contents.each { |path, text| System::AtomicFile.write(in_app(path), text) }
        @files = contents.keys
      end

      #: () -> ExperimentText
      def experiment_text
        yjit = Rubies::Interpreter.for(@variant).yjit?
        notes = @database&.notes || []
        omissions = @deployment.omissions
        ExperimentText.new(workload: @workload, baseline: @variant, jit: @jit, yjit:, notes:, omissions:)
      end

      #: (String) -> String
      def in_app(path) = File.join(@outline.root, path)
    end
  end
end
