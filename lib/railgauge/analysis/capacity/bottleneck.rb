# frozen_string_literal: true

module Railgauge
  module Analysis
    module Capacity
      # Names what a server runs out of when it is driven flat out.
      class Bottleneck
        # By the names that JSON has. Only a search can tell that it is memory.
        WORDS = {
          "cpu" => "CPU", "gvl" => "the GVL", "threads" => "threads", "database_pool" => "the database pool",
          "database" => "the database", "memory" => "memory", "client" => "Railgauge's client"
        }.freeze #: Hash[String, String]
        # Cores or users that are this busy are used up.
        FULL = 0.85 #: Float
        # A process under the GVL seldom gets nearer to a whole core than this.
        FULL_PROCESS = 0.75 #: Float
        # Of the cores, the share from which a server competes for them.
        TELLING_CPU = 0.3 #: Float
        # A wait matters if it is this share of a request's time in the app.
        TELLING_WAIT = 0.2 #: Float

        # @rbs @conditions: Conditions
        # @rbs @server: ServerDescription?
        # @rbs @users: Integer

        # Of a variant that has had a round.
        #: (Run, Workload, String) -> String?
        def self.of(run, workload, variant)
          trials = run.home_rounds_of(workload.name).filter_map { |round| round.trial(variant) }
          server = run.pilot_of(workload.name)&.setup_of(variant)&.server
          new(Conditions.new(trials), server, users: workload.users).name
        end

        #: (Conditions, ServerDescription?, users: Integer) -> void
        def initialize(conditions, server, users:)
          @conditions = conditions
          @server = server
          @users = users
        end

        # One of WORDS. Nil on a system that does not tell CPU time.
        #: () -> String?
        def name
          return unless @conditions.server_cpu
          return "client" if client_full?
          return "cpu" if cores_full?(@conditions.server_cpu.to_f + shared_client_cpu)
          return (threads == 1) ? "cpu" : "gvl" if processes_full?

          longest_wait || rest
        end

        private

        #: () -> Integer
        def processes = [@server&.workers.to_i, 1].max

        #: () -> Integer?
        def threads = @server&.threads

        #: () -> Float
        def in_app = @conditions.reading(TimeSplit::IN_APP).to_f

        #: () -> Float
        def shared_client_cpu = @conditions.shared_client_cpu

        # Its one thread has no time left, or it takes more of the full cores than the server does.
        #: () -> bool
        def client_full?
          return true if @conditions.client_busy_share > LoadCaveats::CLIENT_SETS_PACE

          server_cpu = @conditions.server_cpu.to_f
          shared_client_cpu > server_cpu && cores_full?(server_cpu + shared_client_cpu)
        end

        #: (Float) -> bool
        def cores_full?(cpu_seconds) = cpu_seconds * @conditions.throughput >= FULL * @conditions.cores

        #: () -> bool
        def processes_full? = @conditions.server_cpu.to_f * @conditions.throughput >= FULL_PROCESS * processes

        # A slow database also keeps the pool's connections for longer, so it comes first.
        #: () -> String?
        def longest_wait
          gvl_time = @conditions.reading("gvl_time").to_f
          slower_queries = @conditions.reading("db_time").to_f - @conditions.alone_db_time - gvl_time
          return "database" if slower_queries > [TELLING_WAIT * in_app, @conditions.alone_db_time].max.to_f

          "database_pool" if @conditions.reading("pool_time").to_f > TELLING_WAIT * in_app
        end

        # Other programs fill the cores that it would use. They make no difference to a server that hardly computes.
        #: () -> bool
        def crowded_out?
          own_share = @conditions.server_cpu.to_f * @conditions.throughput / @conditions.cores
          own_share >= TELLING_CPU && cores_full?(@conditions.all_cpu.to_f)
        end

        #: () -> String
        def rest
          return "cpu" if crowded_out?

          no_queue = in_app * @conditions.throughput >= FULL * @users
          (no_queue && @users <= processes * (threads || @users)) ? "client" : "threads"
        end
      end
    end
  end
end
