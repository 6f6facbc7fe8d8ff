# frozen_string_literal: true

module Railgauge
  module Config
    # Reads a workload's mode, and the keys whose meaning depends on it.
    class LoadReader
      MAX_USERS = 500 #: Integer
      MAX_ACTIONS = 1_000_000 #: Integer
      RATES = 0.1..100_000.0 #: Range[Float]
      RATE_UNIT = %r{ ?(/ ?s|rps)\z} #: Regexp

      # @rbs @section: Section
      # @rbs @kind: WorkloadKind
      # @rbs @mode: Mode

      #: (Section, WorkloadKind) -> void
      def initialize(section, kind)
        @section = section
        @kind = kind
        @mode = section.read("mode") { |field| mode(field) } || Mode::LATENCY
      end

      #: (Workload) -> Workload
      def apply_to(workload)
        IdleKeys.new(@section).check_mode(@mode)
        given = {
          schedule: @section.read("schedule") { |field| schedule(field) },
          rate: @section.read("rate") { |field| rate(field) },
          actions: @section[@kind.count_key]&.integer(1, MAX_ACTIONS),
          warmup: @section["warmup"]&.integer(0, MAX_ACTIONS),
          users: @section["users"]&.integer(1, MAX_USERS) || @mode.users,
          keep_alive: @section["keep_alive"]&.boolean,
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

      #: (Field) -> Float
      def rate(field)
        per_second = Float(field.word.sub(RATE_UNIT, ""), exception: false)
        return per_second if per_second && RATES.cover?(per_second)

        field.expected("actions a second, from 0.1 to 100000", hint: "write it like `rate: 50`")
      end
    end
  end
end
