# frozen_string_literal: true

module Railgauge
  module Checks
    # Caveats that follow from how a variant's set-up differs from its baseline's, or fails to.
    class PairCaveats
      CONCURRENCY_VARIABLES = /\A(LD_PRELOAD|MALLOC_|MIMALLOC_|TCMALLOC_|GLIBC_TUNABLES)/ #: Regexp

      # @rbs @slots: Hash[String, Staging::Slot]
      # @rbs @experiment: Experiment
      # @rbs @setups: Hash[String, Hash[String, untyped]]
      # @rbs @revision: String?

      # `setups` are the pilot's, and `revision` is that of the working tree.
      #: (Array[Staging::Slot], Experiment, setups: Hash[String, Hash[String, untyped]], revision: String?) -> void
      def initialize(slots, experiment, setups:, revision:)
        @slots = slots.to_h { |slot| [slot.name, slot] }
        @experiment = experiment
        @setups = setups
        @revision = revision
      end

      #: () -> Array[Caveat]
      def all
        differences = @experiment.candidates.flat_map do |variant|
          slot, baseline = @slots.fetch(variant.name), @slots.fetch(@experiment.baseline_of(variant.name))
          [concurrency(slot, baseline), other_gems(slot, baseline)]
        end
        (differences + twins).compact
      end

      private

      #: (String, String, Staging::Slot) -> Caveat
      def caveat(code, message, slot) = Caveat.new(code:, message:, workload: slot.workload.name, variant: slot.name)

      #: (Staging::Slot, Staging::Slot) -> Caveat?
      def concurrency(slot, baseline)
        ours, theirs = [slot, baseline].map do |each|
          [each.launch.env.select { |name, _| name.match?(CONCURRENCY_VARIABLES) }, each.server.worker_count, each.server.thread_count]
        end
        return if ours == theirs || slot.workload.mode != "latency" || !slot.workload.kind_traits.serves_http

        caveat("needs_concurrency", "#{slot.name} differs from #{baseline.name} in malloc, workers or threads. One request at a time " \
          "cannot show what those do under concurrent load: that is a question for `mode: throughput`.", slot)
      end

      #: (Staging::Slot, Staging::Slot) -> Caveat?
      def other_gems(slot, baseline)
        ours, theirs = [slot, baseline].map { |each| each.gems.versions.except("bundler").to_a }
        changed = ((ours.to_a - theirs.to_a) | (theirs.to_a - ours.to_a)).map(&:first).uniq.sort
        return if changed.empty?

        listed = changed.first(8).map { |name| "#{name} #{baseline.gems.versions.fetch(name, "none")} to #{slot.gems.versions.fetch(name, "none")}" }
        listed << "#{changed.size - 8} more" if changed.size > 8
        caveat("bundles_differ", "#{slot.name} has other gems than #{baseline.name}: #{listed.join(", ")}.", slot)
      end

      #: () -> Array[Caveat]
      def twins
        @slots.values.group_by { |slot| identity(slot) }.values.flat_map do |same|
          same.drop(1).map do |slot|
            caveat("identical_variants", "#{slot.name} and #{same.fetch(0).name} resolve to the very same Ruby, settings and files, so any difference between them is noise.", slot)
          end
        end
      end

      # What a variant came to, however it was written.
      #: (Staging::Slot) -> Array[untyped]
      def identity(slot)
        launch = slot.launch
        server = slot.server if slot.workload.kind_traits.serves_http
        [
          launch.ruby.fingerprint, @setups[slot.name]&.slice("jit", "gc", "gems") || launch.jit, launch.flags.grep_v(Rubies::Launch::JIT_FLAG), launch.env,
          launch.variant.to_h.slice(:requires, :after_boot, :gemfile), slot.revision || @revision,
          server && [server.command, server.worker_count, server.thread_count, server.preload?]
        ]
      end
    end
  end
end
