# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Onboarding
    # Looks at an app, tries out a scenario for it, and writes the files that `railgauge run` needs.
    class Init
      SCENARIO = "railgauge/scenario.rb" #: String
      SEEDS = "railgauge/seeds.rb" #: String
      SEEDS_TEMPLATE = File.join(ROOT, "workloads/init/seeds.rb") #: String
      PREPARE = %w[bin/rails db:prepare].freeze #: Array[String]

      # Those that have been written, relative to the app.
      attr_reader :files #: Array[String]

      # @rbs @outline: Outline
      # @rbs @recording: Sources::HarSource?
      # @rbs @variant: Variant
      # @rbs @notify: notify
      # @rbs @workload: Workload
      # @rbs @notes: Array[String]

      #: (String, har: String?, ruby: String?, force: bool, notify: notify) -> void
      def initialize(folder, har:, ruby:, force:, notify:)
        @outline = Outline.new(folder)
        refuse_to_overwrite unless force
        @recording = har && Sources::HarSource.new(har)
        @variant = Config::CommandLine.experiment("builtin:forum", ["name=plain,jit=off#{",ruby=#{ruby}" if ruby}"]).baseline
        @notify = notify
        @workload = @outline.workload
        @notes = []
        @files = []
      end

      # The actions, with the problem of each that failed; none, if they could not be tried yet.
      #: () -> Array[Draft]
      def call
        System::MachineLock.hold(waiting: @notify) do
          @notify.call("Found a #{@outline.rails? ? "Rails" : "Rack"} app under #{(@outline.server || "puma").capitalize}")
          choice = choose_database if @outline.database?
          next untried(plain_text, "its database needs a decision: see railgauge.yml") if choice && !choice.copied?

          setup = @workload.setup.map { |words| words.map { |word| (word == SEEDS) ? SEEDS_TEMPLATE : word } }
          Tryout.open(@workload.with(setup:, env: @workload.env.merge(choice&.secrets || {})), @variant, notify: @notify) { |tryout| try(tryout) }
        end
      end

      private

      #: () -> void
      def refuse_to_overwrite
        taken = [Config::ExperimentFile::USUAL_FILE, SCENARIO, SEEDS].find { |path| File.exist?(File.join(@outline.root, path)) }
        raise InputError.new("#{taken} is there already", hint: "--force replaces what `init` wrote") if taken
      end

      #: () -> DatabaseChoice
      def choose_database
        choice = DatabaseChoice.new(@outline.root, Tryout.open(@workload, @variant, notify: @notify, &:databases))
        @workload = @workload.with(env: choice.env, setup: [PREPARE, ["ruby", SEEDS]])
        @notes = choice.notes
        choice
      end

      #: () -> ScenarioText
      def plain_text = ScenarioText.new(sign_in: @recording&.sign_in, actions: Draft.named_apart(@recording&.actions || @outline.pages))

      # Accounts that the seeds make are better than a recorded one, whose password is not known.
      #: (Hash[String, untyped]) -> ScenarioText
      def rails_text(report)
        drafts = RouteDrafts.new(report)
        @notify.call("Signing in through #{report.dig("sign_in", "kind")}") if drafts.sign_in
        actions = @recording&.actions || drafts.actions
        plain_text.with(**{headers: report.fetch("headers").compact, sign_in: drafts.sign_in, actions: (Draft.named_apart(actions) if actions.any?)}.compact)
      end

      #: (Tryout) -> Array[Draft]
      def try(tryout)
        tryout.prepare
        text = @outline.rails? ? rails_text(tryout.routes) : plain_text
        variable = RecordedRequest::PASSWORD_VARIABLE
        return untried(text, "the recorded password was left out: export it as #{variable}") if text.sign_in.to_a.join.include?(variable) && !ENV.key?(variable)

        write(text)
        tryout.try(File.join(@outline.root, SCENARIO), text.actions).tap { |tried| write(text.with(actions: tried)) unless tried.all?(&:problem) }
      end

      #: (ScenarioText, String) -> Array[Draft]
      def untried(text, reason)
        write(text)
        @notify.call("The actions were not tried, because #{reason}")
        []
      end

      #: (ScenarioText) -> void
      def write(scenario)
        experiment = ExperimentText.new(workload: @workload, ruby: @variant.ruby, yjit: Rubies::Interpreter.for(@variant).yjit?, notes: @notes)
        contents = {Config::ExperimentFile::USUAL_FILE => experiment.to_s, SCENARIO => scenario.to_s}
        contents[SEEDS] = File.read(SEEDS_TEMPLATE) unless @workload.setup.empty?
        contents.each { |path, text| System::AtomicFile.write(File.join(@outline.root, path), text) }
        @files = contents.keys
      end
    end
  end
end
