# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Rubies
    # A folder in the cache that a Ruby is installed into. A Ruby knows its own path and cannot be moved there once it
    # is done, so a mark tells a whole one from one that was cut short.
    class Prefix
      MARK = ".railgauge-complete" #: String
      STEP_TIMEOUT_SECONDS = 4 * 3600 #: Integer
      NEWS_EVERY_SECONDS = 30.0 #: Float

      attr_reader :folder #: String

      #: (String) -> void
      def initialize(folder)
        @folder = folder
      end

      #: () -> String
      def executable = File.join(folder, "bin/ruby")

      #: () -> bool
      def complete? = File.exist?(File.join(folder, MARK)) && File.exist?(executable)

      # Outlives a failed attempt.
      #: () -> String
      def log = System::Cache.path("logs", "#{File.basename(folder)}.log")

      # Yields an empty folder to work in, unless the Ruby is there already. Gives the executable.
      #: () { (String) -> void } -> String
      def fill(&install)
        return executable if complete?

        System::Cache.locked(File.dirname(folder)) do
          # Another process may have filled it while this one waited.
          attempt_install(&install) unless complete?
        end
        executable
      end

      # Runs one step of `fill`, and now and then yields the seconds so far.
      #: (String, System::Command, at: Location?) { (Integer) -> void } -> void
      def run_step(title, command, at:, &news)
        File.write(log, "\n== #{title}\n", mode: "a")
        bad_ending = System::Child.supervise(command, output: log) { |child| await_ending(child, &news) }
        fail_with("#{title} failed: `#{File.basename(command.program)}` #{bad_ending}", at:) if bad_ending
      rescue Errno::ENOENT, Errno::EACCES => error
        reason = System::Reason.of(error)
        raise MeasureError.new("#{title} needs `#{command.program}`: #{reason}", at:, hint: "install it")
      end

      private

      #: () { (String) -> void } -> void
      def attempt_install
        FileUtils.rm_rf(folder)
        System::AtomicFile.write(log, "")
        System::Scratch.open do |scratch|
          work_folder = File.join(scratch, "work")
          Dir.mkdir(work_folder)
          yield work_folder
        end
        fail_with("no working Ruby was installed at #{executable}", at: nil) unless ruby_works?
        File.write(File.join(folder, MARK), "")
      ensure
        FileUtils.rm_rf(folder) unless complete?
      end

      #: () -> bool
      def ruby_works?
        return false unless System::Executable.find(executable)

        command = System::Command.new(argv: [executable, "-v"], env: Environment.inherited(own_ruby: false))
        System::Child.capture(command).success
      end

      # How it ended, if not well.
      #: (System::Child) { (Integer) -> void } -> String?
      def await_ending(child)
        started_at = System::Clock.now
        news_due = NEWS_EVERY_SECONDS
        until child.status
          sleep(0.05)
          seconds = System::Clock.now - started_at
          return "took over #{STEP_TIMEOUT_SECONDS} s" if seconds > STEP_TIMEOUT_SECONDS
          next if seconds <= news_due

          yield seconds.round
          news_due = seconds + NEWS_EVERY_SECONDS
        end
        child.ending unless child.status&.success?
      end

      #: (String, at: Location?) -> bot
      def fail_with(message, at:)
        outcome = System::Outcome.new(success: false, output: System::Utf8.scrubbed(File.binread(log)))
        raise MeasureError.new(message, at:, details: outcome.tail(25), hint: "the whole log is #{log}")
      end
    end
  end
end
