# frozen_string_literal: true

module Railgauge
  module Workloads
    # A Rack or Rails app under Puma, as a kind of workload. The runner calls the public methods in the order written.
    class App
      # @rbs @workload: Workload
      # @rbs @folder: String
      # @rbs @seed: Seed
      # @rbs @notify: ^(String) -> void
      # @rbs @scenario: Traffic::Scenario
      # @rbs @launches: Array[Rubies::Launch]
      # @rbs @files: AppFiles
      # @rbs @data: AppData

      # One for each variant, once prepared.
      attr_reader :slots #: Array[Slot]

      # Refuses whatever can be known to be wrong without booting the app.
      #: (Workload, Experiment, folder: String, notify: ^(String) -> void) -> void
      def initialize(workload, experiment, folder:, notify:)
        @workload = workload
        @folder = folder
        @seed = Seed.new(number: experiment.seed)
        @notify = notify
        @scenario = Traffic::Scenario.for(workload)
        @launches = experiment.variants.map { |variant| launch(variant) }
        @launches.each { |launch| Preflight.new(launch, File.join(folder, "preflight")).call }
        @files = AppFiles.new(workload)
        @data = AppData.new(workload, notify:)
        @slots = []
      end

      # What must be the same for a run to resume, by names that an error can quote.
      #: () -> Hash[String, String]
      def fingerprints
        rubies = @launches.to_h { |launch| ["the Ruby of variant #{launch.variant.name}", launch.ruby.fingerprint] }
        files = [*@workload.scenario, *@launches.flat_map { |launch| launch.variant.requires + launch.preloads }].select { |file| File.file?(file) }
        database = {"the DATABASE_URL of #{@workload.name}" => System::Secrets.trace(@launches.map { |launch| AppData.url_for(launch) }.join)}
        @files.fingerprints.merge(rubies, database, files.to_h { |file| [file, System::Cache.key(File.binread(file))] })
      end

      #: () -> void
      def prepare
        snapshot = Snapshot.new(@files, File.join(@folder, "snapshot"))
        # Names of equal length, so that no variant has longer paths to hash and store.
        @slots = @launches.each_with_index.map { |launch, index| Slot.new(@workload, launch, snapshot, File.join(@folder, format("%02d", index))) }
        @slots.each { |slot| slot.gems = Gems.install(slot, settings: bundler_settings(slot.launch), lock: @slots.fetch(0).gems.lock, &@notify) }
        @data.prepare(@slots, snapshot, key: @files.key)
      end

      #: (attempt: Integer) -> Pilot
      def pilot(attempt:)
        found = LatencyPilot.new(@slots, @scenario, seed: @seed.derive("pilot"), attempt:).call
        found.with(revision: @workload.builtin ? nil : System::Revision.of(@workload.root), caveats: found.caveats + SetupDoubts.new(@slots).all)
      end

      #: (Pilot, Integer, attempt: Integer) -> Round
      def round(pilot, number, attempt:)
        LatencyRound.new(@slots, @scenario, pilot, seed: @seed.derive("round", number), attempt:).call(number)
      end

      # By variant, the end of what its latest server wrote.
      #: () -> Hash[String, String]
      def logs = @slots.to_h { |slot| [slot.name, Evidence.log(slot)] }

      #: () -> void
      def close = @data.close

      private

      #: (Variant) -> Rubies::Launch
      def launch(variant)
        asked = @workload.env.merge(variant.env)
        environment = asked["RAILS_ENV"] || asked["RACK_ENV"] || "production"
        env = {"RAILS_ENV" => environment, "RACK_ENV" => environment}.merge(@workload.env)
        Rubies::Launch.new(variant, Rubies::Interpreter.for(variant), folder: @workload.root, env:)
      end

      #: (Rubies::Launch) -> Hash[String, String]
      def bundler_settings(launch)
        settings = {"BUNDLE_WITHOUT" => (%w[development test] - [launch.env["RAILS_ENV"]]).join(":")}
        settings["BUNDLE_WITH"] = "postgresql" if @workload.builtin && Postgres.url?(AppData.url_for(launch))
        settings.merge(launch.env)
      end
    end
  end
end
