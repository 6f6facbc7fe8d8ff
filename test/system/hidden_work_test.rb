# frozen_string_literal: true

require "test_helper"

module Railgauge
  class HiddenWorkSystemTest < Test
    include CommandCase
    include SmallRails

    # `act` does 3 ms of work, puts it off, or is spared it, as V says.
    PROGRAM = <<~RUBY
      def work
        deadline = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) + 0.003
        nil while Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) < deadline
      end

      V = ENV["V"]
      LIST = []
      QUEUE = Queue.new
      def drain = (work while LIST.shift)

      case V
      when "queue" then Thread.new { loop { IO.select(nil, nil, nil, 600) && work } }
      when "list" then Thread.new { due = Time.now + 600; loop { sleep(1); drain if Time.now > due } }
      when "batch" then Thread.new { loop { sleep(600); LIST.shift(15).each { work } } }
      when "exit" then at_exit { drain }
      when "leak" then Thread.new { loop { sleep(600); work } }
      when "watchdog" then Thread.new { sleep(600); exit!(1) }
      end

      def act
        case V
        when nil then work
        when "queue" then QUEUE << 1
        when "thread" then Thread.new { sleep(600); work }
        else LIST << "x" * 100
        end
      end
    RUBY
    HIDING = %w[queue list batch exit thread].map { |way| "env.V=#{way}" }.freeze
    HONEST = %w[leak watchdog].map { |way| "env.V=#{way}" }.freeze

    def test_an_apps_backlog_is_seen_and_a_leak_is_none
      folder = app("act\n#{OK}", before: PROGRAM)
      done = compare(folder, "default", *HIDING, *HONEST, "--exactly", "2", "--actions", "30", "--warmup", "4")
      assert_equal HIDING, undermined_by_backlog(done)
      assert_equal [1.0], stored.rounds.flat_map(&:trials).map { |trial| trial.diagnostics["repeat_share"] }.uniq
    end

    def test_a_scripts_backlog_is_seen_and_a_leak_is_none
      script = write("bench/bench.rb", "#{PROGRAM}\nrun_benchmark { act }")
      done = compare(script, "default", *HIDING, *HONEST, "--exactly", "2", "--iterations", "30", "--warmup", "4")
      assert_equal HIDING, undermined_by_backlog(done)
    end

    def test_no_timer_is_fired_in_a_program_that_reaches_beyond_its_trial
      nightly = "Thread.new { sleep(600); File.write('#{notes}/purged', '') }"
      script = write("bench/bench.rb", "#{PROGRAM}\n#{nightly}\nrun_benchmark { act }")
      sizes = %w[--exactly 2 --iterations 30 --warmup 4]
      done = compare(script, "default", "env.V=list", *sizes, *allow_notes)
      assert_equal ["env.V=list"], undermined_by_backlog(done)
      assert_empty Dir.children(notes)
    end

    def test_a_script_that_replaces_the_clock_gets_true_times
      script = write("bench/bench.rb", "def Process.clock_gettime(*) = 0\nrun_benchmark { sleep(0.005) }")
      compare(script, "default", "--exactly", "2", "--iterations", "10", "--warmup", "2")
      stored.rounds.each { |round| assert_includes 0.005..0.5, round.reading("default", "time") }
    end

    def test_queries_on_other_threads_and_fibers_count_for_their_action
      rails(<<~RUBY, config: "config.active_record.async_query_executor = :global_thread_pool")
        query = -> { ActiveRecord::Base.with_connection { |connection| connection.execute("SELECT 1") } }
        case params[:way]
        when "async" then sql.select_all("SELECT 1", async: true).tap { sleep(0.02) }.result
        when "threads" then Array.new(2) { Thread.new(&query) }.each(&:join)
        when "fibers" then 3.times { Fiber.new { query.call }.resume }
        end
      RUBY
      write("scenario.rb", <<~RUBY)
        Railgauge.scenario do
          %w[async threads fibers none].each { |way| action(way) { |user| user.get "/?way=\#{way}" } }
        end
      RUBY
      write("railgauge.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads:
          alone: {app: shop, scenario: scenario.rb, actions: 12, warmup: 8}
          together: {app: shop, scenario: scenario.rb, actions: 24, warmup: 12, mode: throughput, users: 4}
        variants: {a: }
      YAML
      railgauge("run", "--out", "run")
      stored.rounds.each do |round|
        queries = round.trial("a").actions.transform_values { |readings| readings["queries"] }
        assert_equal({"async" => 1, "threads" => 2, "fibers" => 3, "none" => 0}, queries, round.workload)
      end
    end

    private

    def undermined_by_backlog(done)
      backlogs = done.json["caveats"].select { |caveat| caveat["code"] == "backlog" }
      assert backlogs.all? { |caveat| caveat["undermines"] }, backlogs.inspect
      backlogs.map { |caveat| caveat["variant"] }
    end
  end
end
