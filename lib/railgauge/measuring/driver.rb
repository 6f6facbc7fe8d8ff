# frozen_string_literal: true

module Railgauge
  module Measuring
    # What all kinds of workload share: each variant's Ruby, files, gems and data. A kind adds MODES, a table of each mode's
    # pilot and round. The runner calls the public methods in the order written.
    class Driver
      # @rbs @workload: Workload
      # @rbs @experiment: Experiment
      # @rbs @folder: String
      # @rbs @seed: Seed
      # @rbs @notify: notify
      # @rbs @launches: Array[Rubies::Launch]
      # @rbs @sources: Staging::VariantFiles
      # @rbs @caveats: Array[Caveat]

      # One for each variant, once prepared.
      attr_reader :slots #: Array[Staging::Slot]
      attr_reader :data #: Staging::DataProvisioner

      # Refuses whatever can be known to be wrong without running the program.
      #: (Workload, Experiment, folder: String, notify: notify) -> void
      def initialize(workload, experiment, folder:, notify:)
        @workload = workload
        @experiment = experiment
        @folder = folder
        @seed = Seed.new(number: workload.mix_seed || experiment.seed)
        @notify = notify
        refuse_unreadable
        @launches = experiment.variants.map { |variant| launch(variant) }
        @launches.each { |launch| Checks::Preflight.new(launch, File.join(folder, "preflight")).call(workload) }
        @sources = Staging::VariantFiles.new(workload, experiment.variants)
        @data = Staging::DataProvisioner.new(workload, notify:)
        @slots = []
        @caveats = []
      end

      # What must be the same for a run to resume, by names that an error can quote.
      #: () -> Hash[String, String]
      def fingerprints
        rubies = @launches.to_h { |launch| ["the Ruby of variant #{launch.variant.name}", launch.ruby.fingerprint] }
        database = {"the DATABASE_URL of #{@workload.name}" => System::Secrets.trace(@launches.map { |launch| Staging::DataProvisioner.url_for(launch) }.join)}
        @sources.fingerprints.merge(rubies, database, Staging::VariantFiles.digests(@launches.flat_map(&:preloads)))
      end

      # What must be the same on every host of a run. Their platforms may differ.
      #: () -> Hash[String, String]
      def identity
        rubies = @launches.to_h do |launch|
          ruby = launch.ruby
          # A build's folder is named by what went into it.
          ["the Ruby of variant #{launch.variant.name}", launch.variant.build ? File.basename(File.dirname(ruby.executable, 2)) : ruby.description.sub(/ \[[^\]]*\]\z/, "")]
        end
        Store::Records.dump(@sources.identity.merge(rubies, {"the version of Railgauge" => VERSION}))
      end

      # The first part of `prepare`: the files and the gems.
      #: () -> void
      def install
        @slots = @sources.slots(@launches, @folder)
        rubies = @launches.map { |launch| launch.ruby.version } if !@workload.builtin && @launches.any? { |launch| launch.variant.ruby || launch.variant.build }
        @slots.each { |slot| slot.gems = Staging::Gems.install(slot, lock: @slots.fetch(0).gems.lock, rubies:, &@notify) }
      end

      #: () -> void
      def prepare
        install
        data.prepare(@slots, key: @workload.builtin ? @sources.key : "")
        @caveats = Staging::Preparation.new(@slots, data, notify: @notify).call
      end

      #: (attempt: Integer) -> Pilot
      def pilot(attempt:)
        found = data.providing { mode.first.new(@slots, *context, seed: @seed.derive("pilot"), attempt:).call }
        revision = System::Git.revision(@workload.root) unless @workload.builtin
        doubts = Checks::SetupCaveats.new(@slots, revision:).all + Checks::PairCaveats.new(@slots, @experiment, setups: found.setups, revision:).all
        found.with(revision:, caveats: found.caveats + @caveats + doubts)
      end

      #: (Pilot, Integer, attempt: Integer) -> Round
      def round(pilot, number, attempt:)
        data.providing { mode.last.new(@slots, *context, pilot, seed: @seed.derive("round", number), attempt:).call(number) }
      end

      # By variant, the end of what its latest process wrote.
      #: () -> Hash[String, String]
      def logs = @slots.to_h { |slot| [slot.name, ProbeClient::FailureEvidence.log(slot)] }

      #: () -> void
      def close = data.close

      private

      # Every round would be spent on a verdict that cannot come.
      #: () -> void
      def refuse_unreadable
        name = (@experiment.primary_of(@workload.name) & System::Procfs::METRICS).first
        return if name.nil? || System::Procfs.available?

        raise InputError.new("#{name} is read from /proc, which this system does not have", at: @workload.location, hint: "choose another primary metric, or measure on Linux")
      end

      #: () -> untyped
      def mode = self.class.const_get(:MODES).fetch(@workload.mode)

      # What this kind's pilots and rounds take after the slots.
      #: () -> Array[untyped]
      def context = []

      #: (Variant) -> Hash[String, String]
      def default_env(_variant) = {}

      #: (Variant) -> Rubies::Launch
      def launch(variant) = Rubies::Launch.new(variant, Rubies::Interpreter.for(variant, &@notify), folder: @workload.root, env: default_env(variant).merge(@workload.env))
    end
  end
end
