# frozen_string_literal: true

require "etc"

module Railgauge
  module Search
    # The settings that `tune` tries: for each kind, some changes to a variant, by name.
    class Candidates
      MB = 1024 * 1024 #: Integer
      # Those of the last two show only under concurrent load.
      KINDS = %w[jit gc malloc server].freeze #: Array[String]
      POOLS = 5 #: Integer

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
      def of(kind) = {"jit" => jit, "gc" => gc, "malloc" => malloc, "server" => server}.fetch(kind)

      private

      #: () -> Hash[String, Variant]
      def jit
        flags = @variant.ruby_flags.grep_v(/\A--yjit/)
        all = {
          "no JIT" => @variant.with(jit: "off", ruby_flags: flags), "YJIT" => @variant.with(jit: "yjit", ruby_flags: flags),
          "YJIT in 32 MB" => @variant.with(jit: "yjit", ruby_flags: [*flags, "--yjit-exec-mem-size=32"])
        }
        all.except({"off" => "no JIT", "yjit" => "YJIT"}[@trial.proofs.dig(0, "jit")].to_s)
      end

      # Ruby 3.3 replaced one name with one for each size pool, so both forms are offered.
      #: () -> Hash[String, Variant]
      def gc
        slots = (@trial.counters.fetch("gc.heap_available_slots", 0.0) / [@trial.proofs.size, 1].max).round(-4).to_i.clamp(20_000, 50_000_000)
        limits = {"malloc_limit" => 64 * MB, "malloc_limit_max" => 128 * MB, "oldmalloc_limit" => 64 * MB}
        {
          "twice the heap" => {"heap_init_slots" => 2 * slots}, "twice the heap in each pool" => Array.new(POOLS) { |pool| ["heap_#{pool}_init_slots", [slots >> pool, 10_000].max] }.to_h,
          "more free slots and malloc" => limits.merge("heap_free_slots" => slots), "slow growth" => {"heap_growth_factor" => 1.1, "malloc_limit_max" => 16 * MB, "oldmalloc_limit_max" => 16 * MB}
        }.transform_values { |settings| @variant.with(gc: @variant.gc.merge(settings)) }
      end

      #: () -> Hash[String, Variant]
      def malloc
        plain = @variant.with(env: @variant.env.except("MALLOC_ARENA_MAX"))
        others = (Rubies::Malloc::KNOWN.keys - [@variant.malloc]).to_h { |name| [name, plain.with(malloc: name)] }
        others.merge("2 malloc arenas" => plain.with(malloc: nil, env: plain.env.merge("MALLOC_ARENA_MAX" => "2")))
      end

      #: () -> Hash[String, Variant]
      def server
        cores = Etc.nprocessors
        sizes = [[0, 3], [cores, 1], [cores, 3], [cores, 5]].uniq.reject { |size| size == [@variant.server.worker_count, @variant.server.threads] }
        sizes.to_h { |workers, threads| ["#{workers} workers of #{threads} threads", @variant.with(server: @variant.server.with(workers:, threads:))] }
      end
    end
  end
end
