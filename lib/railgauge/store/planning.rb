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
      # @rbs @aim: Aim
      # @rbs @host: HostDescription?
      # @rbs @open_to_load: Array[String]

      # Variants that are compared with none stop at the first look, so theirs waits for enough rounds to describe them.
      #: (Experiment, every_round: bool) -> Stats::Looks
      def self.looks_for(experiment, every_round:)
        comparisons = experiment.primary_comparison_count
        Stats::Looks.for(
          max_rounds: experiment.max_rounds, exact: experiment.exact_rounds, comparisons:,
          every_round: every_round && comparisons.positive?
        )
      end

      # @rbs experiment: Experiment
      # @rbs fingerprints: Hash[String, String]
      # @rbs command: Array[String]
      # @rbs shard: Shard?
      # @rbs aim: Aim
      # @rbs host: HostDescription? -- nil if other hosts measure
      # @rbs open_to_load: Array[String] -- the workloads that may gain a twin under concurrent load
      # @rbs return: void
      def initialize(experiment, fingerprints, command: [], shard: nil, aim: Aim::VERDICT,
        host: System::Host.description, open_to_load: [])
        @experiment = experiment
        @command = command
        @shard = shard
        @aim = aim
        @host = host
        @open_to_load = open_to_load
        @fingerprints = Records.dump({"the experiment" => digest}.merge(fingerprints))
      end

      #: () -> Plan
      def plan
        looks = Planning.looks_for(@experiment, every_round: @aim.every_round)
        plan = Plan.new(
          experiment: Redaction.new(@experiment).masked,
          looks: looks.rounds, level: looks.level, awaits_guards: true,
          fingerprints: @fingerprints, identity:,
          host: @host&.to_stored || {}, command: @command, source:,
          shard: @shard&.index, shards: @shard&.count, open_to_load: @open_to_load
        )
        plan.aimed_at(@aim)
      end

      # An unfinished run goes on for the sake of the command that resumes it. Its looks stay, and all are paid for.
      #: (Run) -> Plan
      def plan_to_resume(run)
        aimed = run.plan.aimed_at(@aim)
        (aimed == run.plan || Analysis::Stopping.new(run).all_done?) ? run.plan : aimed
      end

      # The names of what differs. A file that has appeared since, such as a saved report, is no change.
      #: (Plan) -> Array[String]
      def changes_since(stored)
        changes = [] #: Array[String]
        changes << "the shard" unless stored.own_shard == @shard
        changes << "the use of --on" unless stored.host.empty? == @host.nil?
        changes << "the mode" if unwanted_load?(stored)
        changes + stored.fingerprints.reject { |name, digest| @fingerprints[name] == digest }.keys
      end

      # Of the experiment, with its paths as they are here.
      #: () -> String
      def digest = digest_of(Redaction.new(@experiment).traced)

      # The same for a copy of the experiment in another folder, whose name may be the experiment's.
      #: () -> String
      def identity
        folder = experiment_folder
        relocation = Relocation.new { |path| portable_path(path, folder) }
        portable = relocation.call(Redaction.new(@experiment).traced)
        digest_of(usual_file_name? ? portable.with(name: "") : portable)
      end

      # The experiment file, from which `compare` may have taken only the workloads. What the command line gave has
      # locations with no line.
      #: () -> String?
      def source
        locations = [@experiment.baseline, *@experiment.workloads].filter_map(&:location)
        written = locations.find(&:line)
        Config::Folder.current.expand(written.file) if written
      end

      private

      # A mode that is given since has the same digest as one left open.
      #: (Plan) -> bool
      def unwanted_load?(stored)
        added = stored.experiment.workloads.reject { |workload| @experiment.workload(workload.name) }
        (added.filter_map(&:load_of) - @open_to_load).any?
      end

      #: (Experiment) -> String
      def digest_of(experiment) = System::Cache.key(JSON.generate(Records.dump(experiment)))

      #: () -> String
      def experiment_folder
        file = source
        folder = file ? File.dirname(file) : Dir.pwd
        folder = File.realpath(folder) if File.exist?(folder)
        System::Utf8.labelled(folder)
      end

      # An experiment in such a file is named after its folder.
      #: () -> bool
      def usual_file_name?
        File.basename(source.to_s, ".*") == File.basename(Config::ExperimentFile::USUAL_FILE, ".*")
      end

      # What lies in or beside the experiment's folder moves with it. All else, such as an installed Ruby, stays.
      #: (String, String) -> String
      def portable_path(path, folder)
        return path.delete_prefix(Builtin::FOLDER) if Relocation.within?(path, Builtin::FOLDER)
        return path unless Relocation.within?(path, File.dirname(folder))

        Pathname(path).relative_path_from(Pathname(folder)).to_s
      end
    end
  end
end
