# frozen_string_literal: true

module Railgauge
  module Running
    # Puts an app under concurrent load if its mode was left open, and the variants differ in what only load can show.
    class LoadChoice
      MODE = Mode::TABLE.fetch("throughput") #: Mode
      USERS_PER_THREAD = 1.5 #: Float
      # What one action costs is a question for one action at a time.
      SEQUENTIAL_METRIC = "time" #: String
      # Whoever judges by none of these is not asking about speed.
      SPEED_METRICS = [SEQUENTIAL_METRIC, *Metric::PERCENTILES.keys].freeze #: Array[String]

      # @rbs @experiment: Experiment

      # With the server that its preset has for that.
      #: (Workload) -> Workload
      def self.concurrent(workload)
        preset = Preset::TABLE[workload.preset.to_s]
        server = preset ? workload.server.over(preset.server) : workload.server
        workload.with(mode: MODE.name, server:)
      end

      # Enough to keep every thread of these servers at work, with some in the queue.
      #: (Array[ServerSettings]) -> Integer
      def self.users_to_queue(servers)
        most_threads = servers.map(&:all_threads).max.to_i
        (most_threads * USERS_PER_THREAD).ceil.clamp(Mode::CAPACITY.users, Config::LoadReader::MAX_USERS)
      end

      #: (Experiment) -> void
      def initialize(experiment)
        @experiment = experiment
      end

      # The block takes a note on each workload whose mode is chosen.
      #: () { (String) -> void } -> Experiment
      def experiment
        needing = @experiment.workloads.select { |workload| needs_load?(workload) }.map(&:name)
        needing.each { |name| yield "The variants differ in malloc, workers or threads, so #{name} runs under load" }

        workloads = @experiment.workloads.map { |one| needing.include?(one.name) ? loaded(one) : one }
        @experiment.with(workloads: workloads.map { |workload| with_users_to_queue(workload) })
      end

      # The names of the workloads that are also tried under load if their pilots call for it.
      #: () -> Array[String]
      def open_to_load
        workloads = @experiment.workloads.select do |workload|
          asks_about_speed = @experiment.primary_of(workload.name).intersect?(SPEED_METRICS)
          open?(workload) && asks_about_speed && serves_several?(workload)
        end
        workloads.map(&:name)
      end

      private

      #: (Workload) -> bool
      def open?(workload)
        return false unless workload.kind_traits.serves_http && workload.mode_traits.sequential?

        workload.left_open?("mode") && workload.users > 1 && @experiment.candidates.any?
      end

      #: (Workload) -> bool
      def needs_load?(workload)
        return false unless open?(workload)
        return false if !workload.left_open?("primary") && @experiment.primary_of(workload.name).any?(SEQUENTIAL_METRIC)

        settings = @experiment.variants.to_h { |variant| [variant.name, concurrency_settings(workload, variant)] }
        @experiment.candidates.any? do |variant|
          settings.fetch(variant.name) != settings.fetch(@experiment.baseline_of(variant.name))
        end
      end

      #: (Workload, Variant) -> [String, Hash[String, String], Integer, Integer?]
      def concurrency_settings(workload, variant)
        malloc_env = Checks::PairCaveats.malloc_variables(workload.env.merge(variant.env))
        server = given_server(workload, variant)
        [variant.malloc || "system", malloc_env, server.worker_count, server.threads]
      end

      #: (Workload, Variant) -> ServerSettings
      def given_server(workload, variant)
        by_variables = Staging::ServerVariables.settings(workload.env.merge(variant.env))
        variant.server.over(workload.server).over(by_variables)
      end

      # One process that was given one thread takes one request at a time under any load.
      #: (Workload) -> bool
      def serves_several?(workload)
        servers = @experiment.variants.map { |variant| given_server(LoadChoice.concurrent(workload), variant) }
        servers.any? { |server| server.threads != 1 || server.worker_count > 1 }
      end

      #: (Workload) -> Workload
      def loaded(workload)
        concurrent = LoadChoice.concurrent(workload)
        users = workload.left_open?("users") ? enough_users(concurrent) : workload.users
        primary = workload.left_open?("primary") ? [MODE.primary] : workload.primary
        concurrent.with(users:, primary:)
      end

      #: (Workload) -> Workload
      def with_users_to_queue(workload)
        return workload unless workload.mode_traits.finds_rate && workload.left_open?("users")

        usual = ServerSettings.new(threads: workload.usual_threads)
        servers = @experiment.variants.map { |variant| given_server(workload, variant).over(usual) }
        workload.with(users: LoadChoice.users_to_queue(servers))
      end

      # Threads that no user reaches would make no difference.
      #: (Workload) -> Integer
      def enough_users(workload)
        usual = Preset::TABLE[workload.preset.to_s]&.users || MODE.users
        servers = @experiment.variants.map { |variant| given_server(workload, variant) }
        sizes = servers.map { |server| server.process_count * (server.threads || MODE.threads) }
        return usual if sizes.uniq.one?

        sizes.max.to_i.clamp(usual, Config::LoadReader::MAX_USERS)
      end
    end
  end
end
