# frozen_string_literal: true

module Railgauge
  module Importers
    # One result file of Rails Ruby Bench: one run. Its sums are plain ones from left to right, as process.rb's are.
    class RrbFile
      VERSIONS = [nil, 2, 3].freeze #: Array[Integer?]
      USUAL_KEYS = %w[RUBY_VERSION warmup_iterations discourse_revision random_seed].freeze #: Array[String]

      # @rbs @file: InputFile
      # @rbs @data: Hash[String, untyped]
      # @rbs @lists: Array[untyped]

      #: (untyped) -> bool
      def self.match?(data) = data.is_a?(Hash) && data["settings"].is_a?(Hash) && data["requests"].is_a?(Hash)

      #: (InputFile) -> void
      def initialize(file)
        @file = file
        @data = file.data
        file.refuse("this is not a result of Rails Ruby Bench: it has no `settings` and `requests`") unless RrbFile.match?(@data)
        unless VERSIONS.include?(@data["version"])
          file.refuse("this has version #{@data["version"].inspect[0, 40]}, and Rails Ruby Bench writes 2, 3 or none", hint: "versions 1 and wrk:2 are those of RSB, another benchmark")
        end
        @lists = @data["requests"]["times"]
        file.refuse("requests.times is not a list") unless @lists.is_a?(Array)
        check
      end

      # The settings win over the environment.
      #: () -> Hash[String, untyped]
      def labels = (@data["environment"].is_a?(Hash) ? @data["environment"] : {}).merge(@data["settings"])

      # The earliest files have only each thread's total.
      #: () -> bool
      def totals_only? = @data["version"].nil? && @lists.any? && @lists.none?(Array)

      # Of every request.
      #: () -> Array[Float]
      def times
        return [] if totals_only?

        @lists.each_with_object([]) { |list, all| all.concat(@data["version"] ? list : steps(list)) }
      end

      #: () -> Array[Float]
      def thread_seconds
        return @lists if totals_only?

        @data["version"] ? @lists.map { |list| list.inject(0.0, :+) } : @lists.map { |list| list.last || 0.0 }
      end

      # Requests over the slowest thread's time. Nil for a run of start-ups alone.
      #: (?Array[Float]) -> Float?
      def throughput(threads = thread_seconds)
        slowest = threads.max or return
        @file.refuse("no thread has a request that took any time") unless slowest.positive?
        count.fdiv(slowest)
      end

      #: () -> Array[Float]
      def startups = @file.seconds(@data["startup"].is_a?(Hash) ? @data["startup"].fetch("times", []) : [], "startup.times")

      # For some days of 2017, each thread's list ended with its total once more.
      #: () -> void
      def drop_closing_entries
        @lists = @lists.map { |list| list[0..-2] } if @data["version"].nil? && !totals_only? && @lists.any? && count - @lists.size == labels["worker_iterations"]
      end

      private

      #: () -> void
      def check
        return @file.seconds(@lists, "requests.times") if totals_only?

        @lists.each { |list| @file.seconds(list, "a thread of requests.times") }
        @file.refuse("this has no version, so its times should add up along each thread, but they fall") if @data["version"].nil? && times.any?(&:negative?)
      end

      #: () -> Integer
      def count
        return @lists.sum(&:size) unless totals_only?

        labels["worker_iterations"].then { |asked| (asked.is_a?(Integer) && asked.positive?) ? asked : @file.refuse("this has only totals, and no settings.worker_iterations") }
      end

      #: (Array[Float]) -> Array[Float]
      def steps(totals) = totals.each_with_index.map { |total, index| total - (index.zero? ? 0.0 : totals.fetch(index - 1)) }
    end
  end
end
