# frozen_string_literal: true

module Railgauge
  module Workloads
    # Caveats that follow from how the variants are set up, whatever they go on to measure.
    class SetupDoubts
      CONCURRENCY_VARIABLES = /\A(LD_PRELOAD|MALLOC_|MIMALLOC_|TCMALLOC_|GLIBC_TUNABLES)/ #: Regexp

      # @rbs @slots: Array[Slot]

      #: (Array[Slot]) -> void
      def initialize(slots)
        @slots = slots
      end

      #: () -> Array[Caveat]
      def all
        against_baseline = @slots.drop(1).flat_map { |slot| [concurrency(slot), other_gems(slot)] }
        [*against_baseline, *@slots.map { |slot| idle_malloc_setting(slot) }, lock_changed, unpinned].compact
      end

      private

      #: () -> Slot
      def baseline = @slots.fetch(0)

      #: (String, String, ?Slot?) -> Caveat
      def caveat(code, message, slot = nil) = Caveat.new(code:, message:, workload: baseline.workload.name, variant: slot&.name)

      #: (Slot) -> Caveat?
      def concurrency(slot)
        ours, theirs = [slot, baseline].map do |each|
          [each.launch.env.select { |name, _| name.match?(CONCURRENCY_VARIABLES) }, each.server.worker_count, each.server.thread_count]
        end
        return if ours == theirs

        caveat("needs_concurrency", "#{slot.name} differs from #{baseline.name} in malloc, workers or threads. One request at a time " \
          "cannot show what those do under concurrent load: that is a question for `mode: throughput`.", slot)
      end

      #: (Slot) -> Caveat?
      def other_gems(slot)
        ours, theirs = [slot, baseline].map { |each| each.gems.versions.except("bundler").to_a }
        changed = ((ours.to_a - theirs.to_a) | (theirs.to_a - ours.to_a)).map(&:first).uniq.sort
        return if changed.empty?

        listed = changed.first(8).map { |name| "#{name} #{baseline.gems.versions.fetch(name, "none")} to #{slot.gems.versions.fetch(name, "none")}" }
        listed << "#{changed.size - 8} more" if changed.size > 8
        caveat("bundles_differ", "#{slot.name} has other gems than #{baseline.name}: #{listed.join(", ")}.", slot)
      end

      #: (Slot) -> Caveat?
      def idle_malloc_setting(slot)
        malloc = Rubies::Malloc.name_among(slot.launch.preloads, slot.launch.ruby)
        name = {"MALLOC_ARENA_MAX" => "system", "MALLOC_CONF" => "jemalloc"}.find { |variable, reader| slot.launch.env.key?(variable) && reader != malloc }&.first
        caveat("setting_unused", "#{slot.name} sets #{name}, which the #{malloc} malloc does not read.", slot) if name
      end

      #: () -> Caveat?
      def lock_changed
        file = Gems::LOCK_FILES.values.map { |name| File.join(baseline.workload.root, name) }.find { |path| File.file?(path) }
        return unless file

        locked = File.binread(file).scan(/^ {4}(\S+) \(([^-)]+)/)
        moved = baseline.gems.lock.to_s.scan(/^ {4}(\S+) \(([^-)]+)/).difference(locked).map { |gem| Array(gem).join(" ") }.uniq
        caveat("lock_changed", "The lock file did not install as it is, so a copy was resolved again, with #{moved.first(8).join(", ")}.") if moved.any?
      end

      #: () -> Caveat?
      def unpinned
        if !System::Procfs.available?
          caveat("no_procfs", "This system has no /proc, so CPU time, memory, the malloc and work done after a reply went unseen.")
        elsif !System::Pinning.available?
          caveat("unpinned", "`taskset` is missing, so the variants did not share one core and the intervals are wider than they need be.")
        end
      end
    end
  end
end
