module RailgaugeProbe
  module TestsTask
    # Watches the requests that a test makes of a controller, and announces those of a test that passed.
    class Recorder
      MOST_SECONDS_A_TEST = 30
      MOST_REQUESTS_A_TEST = 20

      def initialize
        @tables = defined?(::ActiveRecord::Base) ? emptied_tables : {}
        @labels = Labels.new
        @exchanges = []
        @current = nil
        watch_controllers
        watch_database if @tables.any?
      end

      # The block runs the test, and gives :passed, :skipped or what went wrong.
      def record(place, &test)
        @exchanges = []
        outcome = run(&test)
        return if outcome == :skipped

        findings = (outcome == :passed) ? describe : {"problem" => outcome}
        Record.announce("test_result", findings.merge("place" => place))
      end

      # A controller may hand the request on to another.
      def around_dispatch(controller, request)
        return yield if @current || @exchanges.size >= MOST_REQUESTS_A_TEST

        exchange = begin_exchange(controller, request)
        begin
          @current = exchange
          answer = yield
        ensure
          @current = nil
        end
        finish_exchange(exchange) if exchange
        answer
      end

      def see_record(record)
        @current.records << record if @current
      end

      private

      # Any other database, such as one with `database_tasks: false`, is a copy that has the user's own rows.
      def emptied_tables
        emptied = ::ActiveRecord::Base.configurations.configs_for(env_name: "test").map(&:database)
        TestRows::Table.all.select { |_name, table| emptied.include?(table.model.connection_db_config.database) }
      end

      def run(&test)
        Timeout.timeout(MOST_SECONDS_A_TEST, Timeout::Error, "it took over #{MOST_SECONDS_A_TEST} s", &test)
      rescue StandardError, ScriptError, SystemExit => error
        "#{error.class}: #{error.message}"
      end

      # A test may send what cannot be parsed, or stub the database. That must not make it fail.
      def begin_exchange(controller, request)
        Exchange.new(controller, request, @tables)
      rescue
        nil
      end

      def finish_exchange(exchange)
        exchange.finish
        @exchanges << exchange if exchange.status < 400 && exchange.routed_alike?
      rescue
        nil
      end

      # What is left once a test has been rolled back is what all tests stand on, such as fixtures.
      def describe
        return {} if @exchanges.empty?

        lasting = Snapshot.take(@tables)
        worlds = @exchanges.map { |exchange| World.new(exchange.before, lasting, @labels) }
        requests = @exchanges.zip(worlds).map { |exchange, world| Description.new(exchange, world).to_h }
        {"requests" => requests, "rows" => worlds.flat_map(&:rows_not_yet_told)}
      rescue => error
        {"problem" => "it passed, but its requests could not be read (#{error.class}: #{error.message})"}
      end

      def watch_controllers
        recorder = self
        ::ActionController::Metal.prepend(Module.new do
          define_method(:dispatch) do |name, request, *rest|
            recorder.around_dispatch(self, request) { super(name, request, *rest) }
          end
        end)
      end

      def watch_database
        recorder = self
        ::ActiveRecord::Base.after_find { |record| recorder.see_record(record) }
        ::ActiveSupport::Notifications.subscribe("sql.active_record") do |*, payload|
          @current.statements << payload[:sql].to_s.scrub if @current && payload[:name] != "SCHEMA"
        end
      end
    end
  end
end
