# frozen_string_literal: true

module Railgauge
  module Config
    # Reads a workload's mode, and the keys whose meaning depends on it.
    class LoadReader
      MAX_USERS = 500 #: Integer
      MAX_ACTIONS = 1_000_000 #: Integer
      RATES = 0.1..100_000.0 #: Range[Float]
      P99_SECONDS = 0.001..20.0 #: Range[Float]
      RATE_UNIT = %r{ ?(/ ?s|rps)\z} #: Regexp

      # @rbs @section: Section
      # @rbs @kind: WorkloadKind
      # @rbs @mode: Mode

      #: (Field) -> Float
      def self.p99_seconds(field)
        seconds = field.seconds
        return seconds if P99_SECONDS.cover?(seconds)

        field.expected("a time from 1ms to 20s", hint: "write it with its unit, like 300ms")
      end

      #: (Field) -> Float
      def self.rate(field)
        per_second = Float(field.word.sub(RATE_UNIT, ""), exception: false)
        return per_second if per_second && RATES.cover?(per_second)

        field.expected("actions a second, from 0.1 to 100000", hint: "write it like `rate: 50`")
      end

      #: (Section, WorkloadKind) -> void
      def initialize(section, kind)
        @section = section
        @kind = kind
        @mode = section.read("mode") { |field| mode(field) } || (section.key?("p99") ? Mode::CAPACITY : Mode::LATENCY)
      end

      #: (Workload) -> Workload
      def apply_to(workload)
        IdleKeys.new(@section).check_mode(@mode)
        given = {
          schedule: @section.read("schedule") { |field| schedule(field) },
          rate: @section.read("rate") { |field| LoadReader.rate(field) },
          actions: @section[@kind.count_key]&.integer(1, MAX_ACTIONS),
          warmup: @section["warmup"]&.integer(0, MAX_ACTIONS),
          users: @section["users"]&.integer(1, MAX_USERS) || @mode.users,
          keep_alive: @section.key?("keep_alive") ? @section["keep_alive"]&.boolean : @mode.keeps_alive?,
          p99_seconds: (p99_seconds if @mode.finds_rate),
          bootsnap: @section["bootsnap"]&.choice(Workload::BOOTSNAP_CACHES)
        }
        workload.with(mode: @mode.name, **given.compact)
      end

      private

      #: (Field) -> Mode
      def mode(field)
        name = field.choice(Mode::TABLE.keys)
        field.refuse("a #{@kind.name} has no #{name} mode", hint: "remove `mode`") unless @kind.modes.include?(name)
        Mode::TABLE.fetch(name)
      end

      #: (Field) -> String
      def schedule(field)
        name = field.choice(Workload::SCHEDULES)
        return name if name != "interleaved" || @mode.interleaves

        if @mode.samples_memory
          field.refuse("variants that are alive together share pages, which lowers their PSS",
            hint: "remove `schedule`")
        end
        field.refuse("start-ups cannot be interleaved", hint: "remove `schedule`: variants boot one at a time, in turn")
      end

      #: () -> Float
      def p99_seconds
        field = @section["p99"]
        return LoadReader.p99_seconds(field) if field

        raise InputError.new("#{@mode.name} mode needs a limit on the p99",
          at: @section["mode"]&.location, hint: "add `p99: 300ms`, or --p99 300ms")
      end
    end
  end
end
