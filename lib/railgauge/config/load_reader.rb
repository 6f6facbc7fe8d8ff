# frozen_string_literal: true

module Railgauge
  module Config
    # Reads a workload's mode, and the keys whose meaning depends on it.
    class LoadReader
      MAX_USERS = 500 #: Integer
      MAX_ACTIONS = 1_000_000 #: Integer
      RATES = 0.1..100_000.0 #: Range[Float]
      APP_MODES = %w[throughput startup].freeze #: Array[String]
      SERVING = %w[latency memory throughput].freeze #: Array[String]
      # Anywhere else these would have no effect.
      HOMES = {"rate" => %w[throughput], "bootsnap" => %w[startup], "actions" => SERVING, "warmup" => SERVING, "keep_alive" => SERVING}.freeze #: Hash[String, Array[String]]

      # @rbs @section: Section
      # @rbs @kind: String
      # @rbs @mode: Mode

      #: (Section, String) -> void
      def initialize(section, kind)
        @section = section
        @kind = kind
        @mode = Mode::TABLE.fetch(section["mode"]&.choice(Mode::TABLE.keys) || "latency")
      end

      # Fields of a Workload.
      #: () -> Hash[Symbol, untyped]
      def read
        @section["mode"]&.refuse("a #{@kind} has no #{@mode.name} mode", hint: "remove `mode`") if @kind != "app" && APP_MODES.include?(@mode.name)
        HOMES.each do |key, modes|
          @section[key]&.refuse("`#{key}` has no effect in #{@mode.name} mode", hint: "remove it, or set `mode: #{modes.last}`") unless modes.include?(@mode.name)
        end
        {
          mode: @mode.name, schedule: @section.read("schedule") { |field| schedule(field) }, rate: @section.read("rate") { |field| rate(field) },
          actions: @section[(@kind == "app") ? "actions" : "iterations"]&.integer(1, MAX_ACTIONS), warmup: @section["warmup"]&.integer(0, MAX_ACTIONS),
          users: @section["users"]&.integer(1, MAX_USERS) || @mode.users, keep_alive: @section["keep_alive"]&.boolean,
          bootsnap: @section["bootsnap"]&.choice(Workload::BOOTSNAP_CACHES)
        }.compact
      end

      private

      #: (Field) -> String
      def schedule(field)
        name = field.choice(Workload::SCHEDULES)
        field.refuse("variants that are alive together share pages, which lowers their PSS", hint: "remove `schedule`") if name == "interleaved" && @mode.name == "memory"
        field.refuse("start-ups cannot be interleaved", hint: "remove `schedule`: variants boot one at a time, in turn") if name == "interleaved" && @mode.name == "startup"
        name
      end

      #: (Field) -> Float
      def rate(field)
        value = Float(field.word.sub(%r{ ?(/ ?s|rps)\z}, ""), exception: false)
        (value && RATES.cover?(value)) ? value : field.expected("actions a second, from 0.1 to 100000", hint: "write it like `rate: 50`")
      end
    end
  end
end
