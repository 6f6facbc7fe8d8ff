# frozen_string_literal: true

module RailgaugeProbe
  # Answers the controller's questions over a pair of named pipes. Between questions its thread sleeps in the kernel.
  module Listener
    ANSWERS = {
      "proof" => -> { Proof.report },
      "counters" => -> { Collector.counters },
      "collect" => -> { Collector.collect },
      "restraints" => -> { Collector.restraints },
      "spending" => -> { Spending.report },
      "site" => -> { Site.report },
      "jit" => -> { {"code_bytes" => Jit.code_bytes} },
      "stats" => -> { {"gc" => Collector.stat, "jit" => Jit.counters} },
      "clock" => -> { {"readings" => ClockReadings.count, "threads" => Thread.list.size} },
      "threads" => -> { {"count" => Backlog.thread_count} },
      "backlog" => -> { Backlog.report(true) },
      "backlog_unhastened" => -> { Backlog.report(false) },
      "kept" => -> { {"count" => Census.kept_items} },
      "hasten" => -> { Backlog.hasten },
      "close_turnstile" => -> { Turnstile.close },
      "open_turnstile" => -> { Turnstile.open },
      "heap" => -> { Heap.report },
      "contents" => -> { contents },
      "holders" => -> { holders },
      "count" => -> { start_counting },
      "counted" => -> { Counts.stop },
      "record" => -> { Session.arm },
      "recorded" => -> { Session.stop },
      "work" => -> { Work.report },
      "queries" => -> { Changes::Queries.report },
      "routes" => -> { Changes::Routes.report },
      "tables" => -> { table_sizes },
      "failure" => -> { Failure.report }
    }.freeze

    # The question that ends the thread.
    STOP = "\n"

    # Threads do not survive a fork, so each worker calls this again.
    def self.start
      return if @pid == Process.pid

      Collector.count_from_here if @pid
      @pid = Process.pid
      questions = open_pipe("questions")
      answers = open_pipe("answers")
      thread = Thread.new { serve(questions, answers) }
      # Puma warns of threads that start before it forks, unless they carry this mark.
      thread.thread_variable_set(:fork_safe, true)
      # JRuby cannot exit while a thread reads a named pipe.
      at_exit { open_pipe("questions").write(STOP) } unless RUBY_ENGINE == "ruby"
      Record.announce("listening")
    end

    def self.serve(questions, answers)
      questions.each_line do |question|
        break if question == STOP

        answers.write(answer(question.chomp))
      end
    end

    def self.answer(question)
      # This is the last question of every trial, and no part of its time.
      Secrets.tell_variables if question == "proof"
      Record.line(ANSWERS.fetch(question).call)
    rescue => error
      Record.line("probe_error" => "#{error.class}: #{error.message}")
    end

    # Only memory mode asks, and only after its readings.
    def self.contents
      require_relative "contents"
      Contents.report
    end

    # The same holds for this, which loads a part of Ruby.
    def self.holders
      require_relative "../profiler/holders"
      Holders.report
    end

    def self.start_counting
      require_relative "../profiler/counts"
      Counts.start
    end

    def self.table_sizes
      require_relative "table_sizes"
      TableSizes.report
    end

    # Open for both reading and writing, a named pipe neither waits for its other end nor reaches an end of file.
    def self.open_pipe(name)
      path = File.join(FOLDER, "#{Process.pid}.#{name}")
      make_pipe(path) unless File.exist?(path)
      pipe = File.open(path, "r+b")
      pipe.sync = true
      pipe
    end

    def self.make_pipe(path)
      File.respond_to?(:mkfifo) ? File.mkfifo(path) : system("mkfifo", path)
    end
  end
end
