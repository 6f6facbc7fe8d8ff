# frozen_string_literal: true

module Railgauge
  module Checks
    # Caveats that follow from how the variants are set up, whatever they go on to measure.
    class SetupCaveats
      LOCKED_GEM = /^ {4}(\S+) \(([^-)]+)/ #: Regexp

      # @rbs @slots: Array[Staging::Slot]
      # @rbs @revision: String?

      # `revision` is that of the working tree.
      #: (Array[Staging::Slot], revision: String?) -> void
      def initialize(slots, revision:)
        @slots = slots
        @revision = revision
      end

      #: () -> Array[Caveat]
      def all
        of_each = @slots.flat_map { |slot| [idle_malloc_setting(slot), keep_alive_tail(slot), uncommitted(slot)] }
        [*of_each, lock_changed, no_bootsnap, unpinned].compact
      end

      private

      #: () -> Staging::Slot
      def baseline = @slots.fetch(0)

      #: (String, String, ?Staging::Slot?) -> Caveat
      def caveat(code, message, slot = nil) = Caveat.new(code:, message:, workload: baseline.workload.name, variant: slot&.name)

      #: (Staging::Slot) -> Caveat?
      def idle_malloc_setting(slot)
        malloc = Rubies::Malloc.name_among(slot.launch.preloads, slot.launch.ruby)
        name = {"MALLOC_ARENA_MAX" => "system", "MALLOC_CONF" => "jemalloc"}.find { |variable, reader| slot.launch.env.key?(variable) && reader != malloc }&.first
        caveat("setting_unused", "#{slot.name} sets #{name}, which the #{malloc} malloc does not read.", slot) if name
      end

      #: () -> Caveat?
      def lock_changed
        given = baseline.gems.given_lock or return
        moved = baseline.gems.lock.to_s.scan(LOCKED_GEM).difference(given.scan(LOCKED_GEM)).map { |gem| Array(gem).join(" ") }.uniq
        caveat("lock_changed", "The lock file did not install as it is, so a copy was resolved again, with #{moved.first(8).join(", ")}.") if moved.any?
      end

      #: (Staging::Slot) -> Caveat?
      def keep_alive_tail(slot)
        workload = slot.workload
        threads = [slot.server.worker_count, 1].max * slot.server.thread_count
        return unless workload.mode == "throughput" && workload.keep_alive && !slot.server.command && workload.users > threads && slot.gems.versions["puma"].to_i < 7

        caveat("keep_alive_tail", "#{slot.name} has Puma #{slot.gems.versions["puma"]} and more users than threads. Before 7, Puma stays with a keep-alive " \
          "connection while others wait, which lowers p50 and raises p99 many times. `keep_alive: false` avoids that.", slot)
      end

      #: (Staging::Slot) -> Caveat?
      def uncommitted(slot)
        return unless @revision == "#{slot.revision}-dirty" && @slots.all?(&:revision)

        caveat("uncommitted_changes", "#{slot.name} is the last commit, without the working tree's changes. `ref=.` has them.", slot)
      end

      #: () -> Caveat?
      def no_bootsnap
        return unless baseline.workload.bootsnap && @slots.none? { |slot| slot.gems.versions.key?("bootsnap") }

        caveat("setting_unused", "#{baseline.workload.name} has no Bootsnap, so `bootsnap: #{baseline.workload.bootsnap}` changes nothing.")
      end

      #: () -> Caveat?
      def unpinned
        if !System::Procfs.available?
          caveat("no_procfs", "This system has no /proc, so CPU time, memory, the malloc and work done after a reply went unseen.")
        elsif !System::Pinning.available? && baseline.workload.mode == "latency" && !baseline.workload.command
          caveat("unpinned", "`taskset` is missing, so the variants did not share one core and the intervals are wider than they need be.")
        end
      end
    end
  end
end
