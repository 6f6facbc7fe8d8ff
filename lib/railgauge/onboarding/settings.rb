# frozen_string_literal: true

module Railgauge
  module Onboarding
    # The workload and the baseline that `init` works out, step by step, for railgauge.yml.
    class Settings
      attr_accessor :workload #: Workload
      attr_reader :variant #: Variant
      # That of the app as it is deployed, once that is known.
      attr_writer :jit #: String?

      # @rbs @omissions: Array[String]
      # @rbs @notes: Array[String]

      # As the app's files have them.
      #: (Outline, ruby: String?, notify: notify) -> Settings
      def self.found_in(outline, ruby:, notify:)
        deployment = Deployment.new(outline, plain_variant(AppRuby.new(outline, notify:).name(given: ruby)))
        deployment.omissions.each { |omission| notify.call(omission) }
        new(outline.workload, deployment.variant, omissions: deployment.omissions)
      end

      # As an earlier `init` left them, with what the user has mended.
      #: (Experiment, ruby: String?) -> Settings
      def self.of(experiment, ruby:)
        baseline = experiment.baseline
        baseline = baseline.with(ruby: plain_variant(ruby).ruby) if ruby
        new(experiment.workloads.fetch(0).with(scenario: nil, paths: ["/"]), baseline, omissions: [])
      end

      # The Ruby is read as `compare` would read it. Any workload will do for that.
      #: (String?) -> Variant
      def self.plain_variant(ruby)
        spec = "name=deployed"
        spec += ",ruby=#{ruby}" if ruby
        Config::CommandLine.experiment("builtin:forum", [spec]).baseline
      end
      private_class_method :plain_variant

      #: (Workload, Variant, omissions: Array[String]) -> void
      def initialize(workload, variant, omissions:)
        @workload = Config::ExperimentFile.with_recording(workload)
        @variant = variant
        @jit = variant.jit
        @omissions = omissions
        @notes = []
      end

      #: (Array[String]) -> void
      def allow(entries)
        @workload = workload.with(allow: workload.allow | entries)
      end

      #: (Databases::Choice) -> void
      def use_database(choice)
        @workload = workload.with(env: choice.env.merge(workload.env), database_latency_seconds: choice.latency_seconds)
        @notes = choice.notes
      end

      # Tells whether the variable has been given a value.
      #: (MissingVariable) -> bool
      def stand_in_for(variable)
        name = variable.name
        return false if !variable.any_value_will_do? || workload.env.key?(name) || ENV.key?(name)

        @workload = workload.with(env: workload.env.merge({name => MissingVariable::STAND_IN}))
        true
      end

      #: () -> Array[String]
      def remarks
        latency = ExperimentText::LATENCY_REMARK if workload.database_latency_seconds.positive?
        [latency, MissingVariable.remark_on(workload.env)].compact
      end

      #: () -> String
      def to_yaml
        yjit = Rubies::Interpreter.for(variant).yjit?
        ExperimentText.new(workload:, baseline: variant, jit: @jit, yjit:, notes: @notes, omissions: @omissions).to_s
      end
    end
  end
end
