# frozen_string_literal: true

require "json"

module Railgauge
  module Store
    # Makes the plan that is stored for an experiment, and tells whether a stored one is for the same question.
    class Planning
      # @rbs @experiment: Experiment
      # @rbs @command: Array[String]
      # @rbs @fingerprints: Hash[String, String]

      #: (Experiment, Hash[String, String], ?command: Array[String]) -> void
      def initialize(experiment, fingerprints, command: [])
        @command = command
        @experiment = experiment
        @fingerprints = Records.dump({"the experiment" => digest}.merge(fingerprints))
      end

      #: () -> Plan
      def plan
        looks = Stats::Looks.for(max_rounds: @experiment.max_rounds, exact: @experiment.exact_rounds, comparisons: @experiment.primary_comparison_count)
        Plan.new(experiment: redacted, looks: looks.rounds, level: looks.level, fingerprints: @fingerprints, host: System::Host.description, command: @command, source:)
      end

      # The names of what differs. A file that has appeared since, such as a saved report, is no change.
      #: (Plan) -> Array[String]
      def changes_since(stored) = stored.fingerprints.reject { |name, digest| @fingerprints[name] == digest }.keys

      # Of the experiment.
      #: () -> String
      def digest
        traced = with_env { |env| env.merge(System::Secrets.redact(env)) { |_, value, shown| (value == shown) ? value : System::Secrets.trace(value) } }
        System::Cache.key(JSON.generate(Records.dump(traced)))
      end

      private

      #: () -> String?
      def source = @experiment.baseline.location&.then { |location| File.expand_path(location.file) if location.line }

      #: () -> Experiment
      def redacted
        secrets = System::Secrets.of(@experiment)
        experiment = with_env { |env| System::Secrets.redact(env) }
        experiment.with(workloads: experiment.workloads.map { |each| workload(each, secrets) }, variants: experiment.variants.map { |each| variant(each, secrets) })
      end

      #: (Workload, System::Secrets) -> Workload
      def workload(workload, secrets)
        workload.with(
          paths: workload.paths.map { |path| secrets.scrub(path) }, setup: programs(workload.setup), reset: programs(workload.reset), server: served(workload.server),
          command: programs([workload.command].compact).first, arguments: workload.arguments.map { |word| workload.builtin ? word : System::Secrets::MASK }
        )
      end

      #: (Variant, System::Secrets) -> Variant
      def variant(variant, secrets)
        build = variant.build&.then { |given| given.with(source: given.source.sub(%r{(?<=://)[^/]*@}, "")) }
        variant.with(after_boot: variant.after_boot&.then { |code| secrets.scrub(code) }, server: served(variant.server), build:)
      end

      # A command's arguments may hold a password.
      #: (Array[Array[String]]) -> Array[Array[String]]
      def programs(commands) = commands.map { |words| [*words.grep_v(/=/).first(1), (System::Secrets::MASK if words.size > 1)].compact }

      #: (ServerSettings) -> ServerSettings
      def served(server) = server.with(command: programs([server.command].compact).first)

      #: () { (Hash[String, String]) -> Hash[String, String] } -> Experiment
      def with_env
        @experiment.with(
          workloads: @experiment.workloads.map { |workload| workload.with(env: yield(workload.env)) },
          variants: @experiment.variants.map { |variant| variant.with(env: yield(variant.env)) }
        )
      end
    end
  end
end
