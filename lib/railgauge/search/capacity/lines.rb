# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # A setting as lines for the app's files.
      class Lines
        # It gave `pool` a new name.
        RENAMING_RAILS = Gem::Version.new("8.1") #: Gem::Version

        # @rbs @standing: Standing
        # @rbs @run: Run

        # The run is the one that confirmed it.
        #: (Standing, Run) -> void
        def initialize(standing, run)
          @standing = standing
          @run = run
        end

        #: () -> Array[String]
        def puma
          workers = @standing.setting.workers
          lines = ["workers #{workers}", "threads #{threads}, #{threads}"]
          preloaded = @run.experiment.baseline.server.over(workload.server).preload?
          (workers.positive? && preloaded) ? [*lines, "preload_app!"] : lines
        end

        # None for an app without Active Record.
        #: () -> Array[String]
        def database
          version = @run.pilot_of(workload.name)&.setup_of(@standing.setting.name)&.gems&.[]("activerecord")
          return [] unless version

          key = (Gem::Version.new(version).release >= RENAMING_RAILS) ? "max_connections" : "pool"
          ["#{key}: #{threads} # at least; #{threads * @standing.setting.processes} connections for each machine"]
        end

        # By the name of their file, without those that are empty.
        #: () -> Hash[String, Array[String]]
        def by_file = {"config/puma.rb" => puma, "config/database.yml" => database}.select { |_, lines| lines.any? }

        private

        #: () -> Workload
        def workload = @run.experiment.workloads.fetch(0)

        #: () -> Integer
        def threads = @standing.setting.threads
      end
    end
  end
end
