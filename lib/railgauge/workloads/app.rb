# frozen_string_literal: true

module Railgauge
  module Workloads
    # A Rack or Rails app, as a kind of workload. The runner calls the public methods in the order written.
    class App
      # Each mode's pilot and round.
      MODES = {
        "latency" => [ServingPilot, ServingRound], "throughput" => [ServingPilot, ServingRound], "startup" => [StartupPilot, StartupRound]
      }.freeze #: Hash[String, untyped]

      # @rbs @workload: Workload
      # @rbs @folder: String
      # @rbs @seed: Seed
      # @rbs @notify: ^(String) -> void
      # @rbs @scenario: Traffic::Scenario
      # @rbs @launches: Array[Rubies::Launch]
      # @rbs @checkouts: Hash[String, Checkout]
      # @rbs @files: AppFiles
      # @rbs @caveats: Array[Caveat]

      # One for each variant, once prepared.
      attr_reader :slots #: Array[Slot]
      attr_reader :data #: AppData

      # Refuses whatever can be known to be wrong without booting the app.
      #: (Workload, Experiment, folder: String, notify: ^(String) -> void) -> void
      def initialize(workload, experiment, folder:, notify:)
        @workload = workload
        @folder = folder
        @seed = Seed.new(number: workload.mix_seed || experiment.seed)
        @notify = notify
        @scenario = Traffic::Scenario.for(workload)
        @launches = experiment.variants.map { |variant| launch(variant) }
        @launches.each { |launch| Preflight.new(launch, File.join(folder, "preflight")).call }
        @checkouts = experiment.variants.select(&:ref).to_h { |variant| [variant.name, Checkout.new(workload, variant)] }
        @files = AppFiles.new(workload)
        @data = AppData.new(workload, notify:)
        @slots = []
        @caveats = []
      end

      # What must be the same for a run to resume, by names that an error can quote.
      #: () -> Hash[String, String]
      def fingerprints
        rubies = @launches.to_h { |launch| ["the Ruby of variant #{launch.variant.name}", launch.ruby.fingerprint] }
        commits = @checkouts.to_h { |name, checkout| ["the commit of #{@workload.name} in variant #{name}", checkout.commit] }
        database = {"the DATABASE_URL of #{@workload.name}" => System::Secrets.trace(@launches.map { |launch| AppData.url_for(launch) }.join)}
        files = [@workload.scenario, *@launches.flat_map { |launch| [*launch.variant.requires, launch.variant.gemfile, *launch.preloads] }].compact
        @files.fingerprints.merge(rubies, commits, database, files.select { |file| File.file?(file) }.to_h { |file| [file, System::Cache.key(File.binread(file))] })
      end

      # The first part of `prepare`: the files and the gems.
      #: () -> void
      def install
        @slots = stage
        rubies = @launches.map { |launch| launch.ruby.version } if !@workload.builtin && @launches.any? { |launch| launch.variant.ruby }
        @slots.each { |slot| slot.gems = Gems.install(slot, lock: @slots.fetch(0).gems.lock, rubies:, &@notify) }
      end

      #: () -> void
      def prepare
        install
        data.prepare(@slots, key: @workload.builtin ? @files.key : "")
        @caveats = Preparation.new(@slots, data, notify: @notify).call
      end

      #: (attempt: Integer) -> Pilot
      def pilot(attempt:)
        found = data.providing { MODES.fetch(@workload.mode).first.new(@slots, @scenario, seed: @seed.derive("pilot"), attempt:).call }
        revision = System::Git.revision(@workload.root) unless @workload.builtin
        found.with(revision:, caveats: found.caveats + @caveats + SetupDoubts.new(@slots, revision:).all)
      end

      #: (Pilot, Integer, attempt: Integer) -> Round
      def round(pilot, number, attempt:)
        data.providing { MODES.fetch(@workload.mode).last.new(@slots, @scenario, pilot, seed: @seed.derive("round", number), attempt:).call(number) }
      end

      # By variant, the end of what its latest server wrote.
      #: () -> Hash[String, String]
      def logs = @slots.to_h { |slot| [slot.name, Evidence.log(slot)] }

      #: () -> void
      def close = data.close

      private

      #: (Variant) -> Rubies::Launch
      def launch(variant)
        asked = @workload.env.merge(variant.env)
        environment = asked["RAILS_ENV"] || asked["RACK_ENV"] || "production"
        env = {"RAILS_ENV" => environment, "RACK_ENV" => environment}.merge(@workload.env)
        Rubies::Launch.new(variant, Rubies::Interpreter.for(variant), folder: @workload.root, env:)
      end

      # Folders have names of equal length, so that no variant has longer paths to hash and store.
      #: () -> Array[Slot]
      def stage
        snapshots = {} #: Hash[String?, Snapshot]
        @launches.each_with_index.map do |launch, index|
          checkout = @checkouts[launch.variant.name]
          snapshot = snapshots[checkout&.commit] ||=
            Snapshot.new(checkout&.files(@files, File.join(@folder, "checkout-#{index}")) || @files, File.join(@folder, "snapshot-#{index}"))
          Slot.new(@workload, launch, snapshot, File.join(@folder, format("%02d", index)), revision: checkout&.commit)
        end
      end
    end
  end
end
