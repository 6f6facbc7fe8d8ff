# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Rubies
    # A folder in the cache that a Ruby is installed into. A Ruby knows its own path and cannot be moved there once it is
    # done, so a mark tells a whole one from one that was cut short.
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
      def fill(&block)
        System::Cache.locked(File.dirname(folder)) { attempt(&block) unless complete? } unless complete?
        executable
      end

      # Runs one step of `fill`, and now and then yields the seconds so far.
      #: (String, System::Command, at: Location?, ?hint: String?) { (Integer) -> void } -> void
      def step(title, command, at:, hint: nil, &news)
        File.write(log, "\n== #{title}\n", mode: "a")
        ending = System::Child.supervise(command, output: log) { |child| watch(child, &news) }
        fail_with("#{title} failed: `#{File.basename(command.argv.fetch(0))}` #{ending}", at:, hint:) if ending
      rescue Errno::ENOENT, Errno::EACCES => error
        raise MeasureError.new("#{title} needs `#{command.argv.fetch(0)}`: #{System::Reason.of(error)}", at:, hint: "install it")
      end

      private

      #: () { (String) -> void } -> void
      def attempt
        FileUtils.rm_rf(folder)
        System::AtomicFile.write(log, "")
        System::Scratch.open { |scratch| yield File.join(scratch, "work").tap { |work| Dir.mkdir(work) } }
        works = System::Executable.find(executable) && System::Child.capture(System::Command.new(argv: [executable, "-v"], env: Environment.inherited(own_ruby: false))).success
        fail_with("no working Ruby was installed at #{executable}", at: nil, hint: nil) unless works
        File.write(File.join(folder, MARK), "")
      ensure
        FileUtils.rm_rf(folder) unless complete?
      end

      # How it ended, if not well.
      #: (System::Child) { (Integer) -> void } -> String?
      def watch(child)
        started = told = System::Clock.now
        until child.status
          sleep(0.05)
          return "took over #{STEP_TIMEOUT_SECONDS} s" if System::Clock.now - started > STEP_TIMEOUT_SECONDS
          yield ((told = System::Clock.now) - started).round if System::Clock.now - told > NEWS_EVERY_SECONDS
        end
        child.ending unless child.status&.success?
      end

      #: (String, at: Location?, hint: String?) -> bot
      def fail_with(message, at:, hint:)
        tail = System::Outcome.new(success: false, output: File.read(log, encoding: "UTF-8").scrub).tail(25)
        raise MeasureError.new(message, at:, details: tail, hint: [hint, "the whole log is #{log}"].compact.join("; "))
      end
    end
  end
end
