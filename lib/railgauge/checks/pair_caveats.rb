# frozen_string_literal: true

module Railgauge
  module Checks
    # Caveats that follow from how a variant's set-up differs from its baseline's, or fails to.
    class PairCaveats < Check
      MALLOC_PREFIXES = %w[MALLOC_ MIMALLOC_ TCMALLOC_ GLIBC_TUNABLES].freeze #: Array[String]
      MOST_NAMED_GEMS = 8 #: Integer

      # Those that choose or tune a malloc.
      #: (Hash[String, String]) -> Hash[String, String]
      def self.malloc_variables(env)
        prefixes = [System::Platform.current.preload_variable, *MALLOC_PREFIXES]
        env.select { |name, _| name.start_with?(*prefixes) }
      end

      # @rbs override
      def after_pilot(slots, pilot)
        by_name = slots.to_h { |slot| [slot.name, slot] }
        differences = @experiment.candidates.flat_map do |variant|
          slot = by_name.fetch(variant.name)
          baseline = by_name.fetch(@experiment.baseline_of(variant.name))
          [needs_concurrency(slot, baseline), idle_threads(slot, baseline), other_gems(slot, baseline)]
        end
        differences.compact + twins(slots, pilot)
      end

      private

      #: (String, String, Staging::Slot) -> Caveat
      def caveat(code, message, slot) = Caveat.new(code:, message:, workload: slot.workload.name, variant: slot.name)

      #: (Staging::Slot, Staging::Slot) -> Caveat?
      def needs_concurrency(slot, baseline)
        return unless slot.workload.kind_traits.serves_http && slot.workload.mode_traits.sequential?
        return if concurrency_settings(slot) == concurrency_settings(baseline)

        message = "#{slot.name} differs from #{baseline.name} in malloc, workers or threads. One request at a time " \
          "cannot show what those do under concurrent load: that is a question for `mode: throughput`."
        caveat("needs_concurrency", message, slot)
      end

      #: (Staging::Slot, Staging::Slot) -> Caveat?
      def idle_threads(slot, baseline)
        users = slot.workload.users
        fewer, more = [slot, baseline].map { |side| side.server.thread_count }.minmax
        return unless slot.workload.mode_traits.reads_throughput? && fewer != more
        return unless slot.server.worker_count == baseline.server.worker_count
        return if users > fewer.to_i * slot.server.process_count

        message = "#{slot.name} and #{baseline.name} differ in threads, but each has one for all #{users} users. " \
          "Raise `users`."
        caveat("needs_concurrency", message, slot)
      end

      #: (Staging::Slot) -> [Hash[String, String], Integer, Integer]
      def concurrency_settings(slot)
        [PairCaveats.malloc_variables(slot.launch.env), slot.server.worker_count, slot.server.thread_count]
      end

      #: (Staging::Slot, Staging::Slot) -> Caveat?
      def other_gems(slot, baseline)
        changes = gem_changes(from: baseline.gems.versions, to: slot.gems.versions)
        return if changes.empty?

        listed = changes.first(MOST_NAMED_GEMS)
        listed << "#{changes.size - MOST_NAMED_GEMS} more" if changes.size > MOST_NAMED_GEMS
        message = "#{slot.name} has other gems than #{baseline.name}: #{listed.join(", ")}. " \
          "The result includes their effect; if that is not meant, give both the same lock file."
        caveat("bundles_differ", message, slot)
      end

      #: (from: Hash[String, String], to: Hash[String, String]) -> Array[String]
      def gem_changes(from:, to:)
        names = (from.keys | to.keys) - ["bundler"]
        changed = names.reject { |name| from[name] == to[name] }.sort
        changed.map { |name| "#{name} #{from.fetch(name, "none")} to #{to.fetch(name, "none")}" }
      end

      #: (Array[Staging::Slot], Pilot) -> Array[Caveat]
      def twins(slots, pilot)
        groups = slots.group_by { |slot| identity(slot, pilot) }.values
        groups.flat_map do |group|
          first = group.fetch(0)
          group.drop(1).map { |slot| twin(slot, first) }
        end
      end

      # A variant that is written as its baseline is tests the method, and one that only comes to the same is a mistake.
      #: (Staging::Slot, Staging::Slot) -> Caveat
      def twin(slot, first)
        message = "#{slot.name} and #{first.name} resolve to the very same Ruby, settings and files, " \
          "so any difference between them is noise."
        return caveat("identical_variants", message, slot) if as_written(slot) == as_written(first)

        advice = "If they were meant to differ, give each the setting in question."
        mistake = caveat("identical_variants", "#{message} #{advice}", slot)
        return mistake unless first.name == @experiment.baseline_of(slot.name)

        mistake.with(clause: "both come to the very same Ruby, settings and files")
      end

      #: (Staging::Slot) -> Variant
      def as_written(slot) = slot.variant.with(name: "", baseline: nil, cell: {}, locations: {})

      # What a variant came to, however it was written. It is only ever compared with another's.
      #: (Staging::Slot, Pilot) -> Array[top]
      def identity(slot, pilot)
        launch = slot.launch
        variant = slot.variant
        setup = pilot.setup_of(slot.name)
        proven = setup ? [setup.jit, setup.gc, setup.gems] : launch.jit
        flags = launch.flags.grep_v(Rubies::Launch::JIT_FLAG)
        code = [variant.requires, variant.after_boot, variant.gemfile, variant.patch, slot.revision || pilot.revision]
        [launch.ruby.fingerprint, proven, flags, launch.env, code, variant.report_index, server_identity(slot)]
      end

      #: (Staging::Slot) -> Array[top]?
      def server_identity(slot)
        return unless slot.workload.kind_traits.serves_http

        server = slot.server
        [server.command, server.worker_count, server.thread_count, server.preload?]
      end
    end
  end
end
