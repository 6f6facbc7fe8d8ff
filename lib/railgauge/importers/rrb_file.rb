# frozen_string_literal: true

module Railgauge
  module Importers
    # One result file of Rails Ruby Bench: one run. Its sums are plain ones from left to right, as process.rb's are.
    #
    # A file with a version lists the time of each request of each thread. One without lists each thread's running
    # total, or in the earliest files only its last.
    class RrbFile
      VERSIONS = [nil, 2, 3].freeze #: Array[Integer?]
      USUAL_KEYS = %w[RUBY_VERSION warmup_iterations discourse_revision random_seed].freeze #: Array[String]

      # @rbs @file: InputFile
      # @rbs @json: JsonPart
      # @rbs @totals: Array[Float]
      # @rbs @threads: Array[Array[Float]]
      # @rbs @thread_seconds: Array[Float]?

      #: (JsonPart) -> bool
      def self.shape?(json) = json["settings"].object? && json["requests"].object?

      #: (InputFile) -> void
      def initialize(file)
        @file = file
        @json = file.json
        @totals = []
        @threads = []
        check_format
        read_times(@json["requests"]["times"])
      end

      #: () -> Hash[String, String]
      def labels = settings.transform_values(&:to_s)

      #: () -> bool
      def totals_only? = @totals.any?

      # A new list, of every request.
      #: () -> Array[Float]
      def request_seconds
        seconds = [] #: Array[Float]
        @threads.each { |thread| seconds.concat(versioned? ? thread : steps_between(thread)) }
        seconds
      end

      #: () -> Array[Float]
      def thread_seconds
        return @totals if totals_only?

        @thread_seconds ||= @threads.map { |thread| total_of(thread) }
      end

      # Requests over the slowest thread's time. Nil for a run of start-ups alone.
      #: () -> Float?
      def throughput
        slowest = thread_seconds.max
        return unless slowest

        @file.refuse("no thread has a request that took any time") unless slowest.positive?
        request_count.fdiv(slowest)
      end

      #: () -> Array[Float]
      def startup_seconds
        startup = @json["startup"]
        return [] unless startup.key?("times")

        @file.seconds(startup["times"], label: "startup.times")
      end

      # For some days of 2017, each thread's list ended with its total once more.
      #: () -> void
      def drop_closing_entries
        return if versioned? || @threads.empty?
        return unless request_count - @threads.size == requests_asked_for

        @threads = @threads.map { |thread| thread[0...-1].to_a }
        @thread_seconds = nil
      end

      private

      #: () -> bool
      def versioned? = !@json["version"].null?

      # The settings win over the environment.
      #: () -> Hash[String, JsonPart]
      def settings = @json["environment"].entries.merge(@json["settings"].entries)

      #: () -> void
      def check_format
        unless RrbFile.shape?(@json)
          @file.refuse("this is not a result of Rails Ruby Bench: it has no `settings` and `requests`")
        end
        version = @json["version"]
        return if version.one_of?(VERSIONS)

        @file.refuse("this has version #{version.quoted}, and Rails Ruby Bench writes 2, 3 or none",
          hint: "versions 1 and wrk:2 are those of RSB, another benchmark")
      end

      #: (JsonPart) -> void
      def read_times(times)
        @file.refuse("requests.times is not a list") unless times.list?
        if versioned? || times.items.any?(&:list?)
          @threads = times.items.map { |thread| @file.seconds(thread, label: "a thread of requests.times") }
        else
          @totals = @file.seconds(times, label: "requests.times")
        end
        return if versioned? || request_seconds.none?(&:negative?)

        @file.refuse("this has no version, so its times should add up along each thread, but they fall")
      end

      #: (Array[Float]) -> Float
      def total_of(thread)
        return thread.inject(0.0, :+) if versioned?

        thread.last || 0.0
      end

      #: () -> Integer
      def request_count
        return @threads.sum(&:size) unless totals_only?

        count = requests_asked_for
        return count if count&.positive?

        @file.refuse("this has only totals, and no settings.worker_iterations")
      end

      #: () -> Integer?
      def requests_asked_for
        count = settings["worker_iterations"]&.finite_number
        count&.round
      end

      #: (Array[Float]) -> Array[Float]
      def steps_between(running_totals)
        before = 0.0
        running_totals.map do |total|
          step = total - before
          before = total
          step
        end
      end
    end
  end
end
