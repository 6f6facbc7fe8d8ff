# frozen_string_literal: true

module Railgauge
  module Checks
    # Caveats that follow from how the variants are set up, whatever they go on to measure.
    class SetupCaveats < Check
      LOCKED_GEM = /^ {4}(\S+) \(([^-)]+)/ #: Regexp
      MOST_NAMED_GEMS = 8 #: Integer
      # The malloc that reads each variable.
      MALLOC_VARIABLES = {"MALLOC_ARENA_MAX" => "system", "MALLOC_CONF" => "jemalloc"}.freeze #: Hash[String, String]

      # @rbs override
      def after_pilot(slots, pilot)
        baseline = slots.fetch(0)
        of_each_variant = slots.flat_map do |slot|
          [idle_malloc_setting(slot), keep_alive_tail(slot), uncommitted_changes(slot, slots, pilot.revision)]
        end
        of_workload = [lock_changed(baseline), no_bootsnap(slots), unseen(baseline.workload)]
        (of_each_variant + of_workload).compact
      end

      private

      #: (String, String, Staging::Slot) -> Caveat
      def variant_caveat(code, message, slot)
        Caveat.new(code:, message:, workload: slot.workload.name, variant: slot.name)
      end

      #: (Staging::Slot) -> Caveat?
      def idle_malloc_setting(slot)
        malloc = Rubies::Malloc.name_among(slot.launch.preloads, slot.launch.ruby)
        unread = MALLOC_VARIABLES.reject { |_, reader| reader == malloc }.keys
        variable = unread.find { |name| slot.launch.env.key?(name) }
        return unless variable

        message = "#{slot.name} sets #{variable}, which the #{malloc} malloc does not read. " \
          "Set `malloc: #{MALLOC_VARIABLES.fetch(variable)}` with it, or take it out."
        caveat = variant_caveat("setting_unused", message, slot)
        under_test = slot.variant.env.key?(variable)
        under_test ? caveat.with(clause: "the #{variable} of #{slot.name} had no effect") : caveat
      end

      #: (Staging::Slot) -> Caveat?
      def keep_alive_tail(slot)
        workload = slot.workload
        return unless workload.mode_traits.reads_throughput? && workload.keep_alive
        return if slot.server.command || !Staging::OldPuma.lingers?(slot)

        puma = slot.gems.versions["puma"]
        message = "#{slot.name} has Puma #{puma} and more users than threads. Before 7, Puma stays with a keep-alive " \
          "connection while others wait, which lowers p50 and raises p99 many times. `keep_alive: false` avoids that."
        variant_caveat("keep_alive_tail", message, slot)
      end

      #: (Staging::Slot, Array[Staging::Slot], String?) -> Caveat?
      def uncommitted_changes(slot, slots, working_revision)
        return unless working_revision == "#{slot.revision}-dirty" && slots.all?(&:revision)

        message = "#{slot.name} is the last commit, without the working tree's changes. `ref=.` has them."
        caveat = variant_caveat("uncommitted_changes", message, slot)
        caveat.with(clause: "the working tree's changes were not measured")
      end

      #: (Staging::Slot) -> Caveat?
      def lock_changed(baseline)
        given = baseline.gems.given_lock
        return unless given

        moved = locked_gems(baseline.gems.lock.to_s) - locked_gems(given)
        return if moved.empty?

        named = moved.uniq.first(MOST_NAMED_GEMS).join(", ")
        message = "The lock file did not install as it is, so a copy was resolved again, with #{named}. " \
          "To measure the gems that you deploy, use a Ruby that the lock file allows."
        Caveat.new(code: "lock_changed", message:, workload: baseline.workload.name)
      end

      # Each as its name and version.
      #: (String) -> Array[String]
      def locked_gems(lock) = lock.scan(LOCKED_GEM).map { |name_and_version| Array(name_and_version).join(" ") }

      #: (Array[Staging::Slot]) -> Caveat?
      def no_bootsnap(slots)
        workload = slots.fetch(0).workload
        return unless workload.bootsnap
        return if slots.any? { |slot| slot.gems.versions.key?("bootsnap") }

        message = "#{workload.name} has no Bootsnap, so `bootsnap: #{workload.bootsnap}` changes nothing. Take it out."
        Caveat.new(code: "setting_unused", message:, workload: workload.name)
      end

      #: (Workload) -> Caveat?
      def unseen(workload)
        return unpinned(workload) if System::Platform.current.sees_processes?

        message = "This system has no /proc, so CPU time, memory, the malloc and work done after a reply " \
          "went unseen. Measure on Linux to see them."
        Caveat.new(code: "no_procfs", message:, workload: workload.name)
      end

      #: (Workload) -> Caveat?
      def unpinned(workload)
        shares_a_core = workload.mode_traits.sequential? && !workload.kind_traits.runs_to_exit
        return if !shares_a_core || System::Pinning.available?

        message = "`taskset` is missing, so the variants did not share one core " \
          "and the intervals are wider than they need be. Install util-linux."
        Caveat.new(code: "unpinned", message:, workload: workload.name)
      end
    end
  end
end
