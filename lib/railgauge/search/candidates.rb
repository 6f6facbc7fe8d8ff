# frozen_string_literal: true

module Railgauge
  module Search
    # The settings that `tune` tries: for each kind, some changes to a variant, by name. Those of the server
    # take a search of their own, in ServerCandidates.
    class Candidates
      # Workers and threads come first, since they can change most, and a budget may end early.
      KINDS = %w[server jit gc malloc].freeze #: Array[String]
      # The kinds whose effect shows only under concurrent load.
      CONCURRENT_KINDS = %w[malloc server].freeze #: Array[String]

      MB = 1024 * 1024 #: Integer
      SIZE_POOLS = 5 #: Integer
      ROOMY_MALLOC_LIMITS = {
        "malloc_limit" => 64 * MB, "malloc_limit_max" => 128 * MB, "oldmalloc_limit" => 64 * MB
      }.freeze #: Hash[String, Integer]
      SLOW_GROWTH = {
        "heap_growth_factor" => 1.1, "malloc_limit_max" => 16 * MB, "oldmalloc_limit_max" => 16 * MB
      }.freeze #: Hash[String, Integer | Float]

      # @rbs @variant: Variant
      # @rbs @trial: Trial

      # The trial is one of the baseline, whose heap the GC's settings start from.
      #: (Variant, Trial) -> void
      def initialize(variant, trial)
        @variant = variant
        @trial = trial
      end

      # Some may be for another Ruby or machine, which its preflight tells.
      #: (String) -> Hash[String, Variant]
      def of(kind)
        case kind
        when "jit" then jits
        when "gc" then gc_settings
        when "malloc" then mallocs
        else raise ArgumentError, "no candidates of the kind #{kind}"
        end
      end

      private

      #: () -> Hash[String, Variant]
      def jits
        jit_in_use = @trial.proven_setups.first&.jit
        flags = @variant.ruby_flags.grep_v(/\A--yjit/)

        candidates = {} #: Hash[String, Variant]
        candidates["no JIT"] = @variant.with(jit: "off", ruby_flags: flags) unless jit_in_use == "off"
        candidates["YJIT"] = @variant.with(jit: "yjit", ruby_flags: flags) unless jit_in_use == "yjit"
        candidates["YJIT in 32 MB"] = @variant.with(jit: "yjit", ruby_flags: [*flags, "--yjit-exec-mem-size=32"])
        candidates
      end

      # Ruby 3.3 replaced `heap_init_slots` with one name for each size pool, so both forms are offered.
      #: () -> Hash[String, Variant]
      def gc_settings
        slots = heap_slots
        {
          "twice the heap" => with_gc({"heap_init_slots" => 2 * slots}),
          "twice the heap in each pool" => with_gc(slots_by_pool(slots)),
          "more free slots and malloc" => with_gc(ROOMY_MALLOC_LIMITS.merge({"heap_free_slots" => slots})),
          "slow growth" => with_gc(SLOW_GROWTH)
        }
      end

      #: (Hash[String, Integer | Float]) -> Variant
      def with_gc(settings) = @variant.with(gc: @variant.gc.merge(settings))

      # About how many slots one process of the baseline ended with.
      #: () -> Integer
      def heap_slots
        process_count = [@trial.proven_setups.size, 1].max
        slots = @trial.counters.fetch("gc.heap_available_slots", 0.0) / process_count
        slots.round(-4).to_i.clamp(20_000, 50_000_000)
      end

      # Each pool's slots are twice as large as those of the one before, so it gets half as many.
      #: (Integer) -> Hash[String, Integer]
      def slots_by_pool(slots)
        (0...SIZE_POOLS).to_h { |pool| ["heap_#{pool}_init_slots", [slots >> pool, 10_000].max] }
      end

      #: () -> Hash[String, Variant]
      def mallocs
        plain = @variant.with(env: @variant.env.except("MALLOC_ARENA_MAX"))
        other_names = Rubies::Malloc::KNOWN.keys - [@variant.malloc]

        candidates = other_names.to_h { |name| [name, plain.with(malloc: name)] }
        candidates["2 malloc arenas"] = plain.with(malloc: nil, env: plain.env.merge({"MALLOC_ARENA_MAX" => "2"}))
        candidates
      end
    end
  end
end
