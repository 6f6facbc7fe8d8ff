# frozen_string_literal: true

require "json"
require "pathname"

module Railgauge
  module Store
    # Makes the plan that is stored for an experiment, and tells whether a stored one is for the same question.
    class Planning
      # @rbs @experiment: Experiment
      # @rbs @command: Array[String]
      # @rbs @fingerprints: Hash[String, String]
      # @rbs @shard: Shard?
      # @rbs @one_look: bool
      # @rbs @host: Hash[String, untyped]

      # With `one_look`, all rounds are measured and only the last of the planned looks is taken. `host` is empty if others measure.
      #: (Experiment, Hash[String, String], ?command: Array[String], ?shard: Shard?, ?one_look: bool, ?host: Hash[String, untyped]) -> void
      def initialize(experiment, fingerprints, command: [], shard: nil, one_look: !shard.nil?, host: System::Host.description.to_stored)
        @command = command
        @shard = shard
        @one_look = one_look
        @host = host
        @experiment = experiment
        @fingerprints = Records.dump({"the experiment" => digest}.merge(fingerprints))
      end

      #: () -> Plan
      def plan
        looks = Stats::Looks.for(max_rounds: @experiment.max_rounds, exact: @experiment.exact_rounds, comparisons: @experiment.primary_comparison_count)
        Plan.new(
          experiment: redacted, looks: @one_look ? looks.rounds.last(1) : looks.rounds, level: looks.level, fingerprints: @fingerprints, host: @host,
          command: @command, source:, identity:, shard: @shard&.index, shards: @shard&.count
        )
      end

      # The names of what differs. A file that has appeared since, such as a saved report, is no change.
      #: (Plan) -> Array[String]
      def changes_since(stored)
        placing = {"the shard" => stored.own_shard == @shard, "the use of --on" => stored.host.empty? == @host.empty?}
        placing.reject { |_, same| same }.keys + stored.fingerprints.reject { |name, digest| @fingerprints[name] == digest }.keys
      end

      # Of the experiment.
      #: () -> String
      def digest = System::Cache.key(JSON.generate(Records.dump(traced)))

      # The same for a copy of the experiment in another folder, whose name may be the experiment's.
      #: () -> String
      def identity
        folder = source&.then { |file| File.dirname(file) } || Dir.pwd
        folder = Config::Folder.utf8(File.exist?(folder) ? File.realpath(folder) : folder)
        portable = Relocation.new { |path| portable_path(path, folder) }.call(traced)
        portable = portable.with(name: "") if File.basename(source.to_s, ".*") == File.basename(Config::ExperimentFile::USUAL_FILE, ".*")
        System::Cache.key(JSON.generate(Records.dump(portable)))
      end

      # The experiment file.
      #: () -> String?
      def source = @experiment.baseline.location&.then { |location| File.expand_path(location.file) if location.line }

      private

      #: () -> Experiment
      def traced = with_env { |env| env.merge(System::Secrets.redact(env)) { |_, value, shown| (value == shown) ? value : System::Secrets.trace(value) } }

      # What lies in or beside the experiment's folder moves with it. All else, such as an installed Ruby, has its place.
      #: (String, String) -> String
      def portable_path(path, folder)
        return path.delete_prefix(Builtin::FOLDER) if Relocation.within?(path, Builtin::FOLDER)

        Relocation.within?(path, File.dirname(folder)) ? Pathname(path).relative_path_from(Pathname(folder)).to_s : path
      end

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
