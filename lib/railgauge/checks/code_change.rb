# frozen_string_literal: true

module Railgauge
  module Checks
    # The code in which a variant's revision differs from its baseline's, and the files that would show it to have run.
    class CodeChange
      CODE = /\.(rb|ru|rake|erb|haml|slim|jbuilder|builder|liquid|[ch](pp)?|cc|rs|java|go|zig|y|rl|sh|py)\z/ #: Regexp
      # Any other file may reach the program only as what is built from it.
      NEVER_BUILT = %r{(?<!extconf)\.rb\z|\.(md|rdoc|txt)\z|(\A|/)[A-Z]+\z} #: Regexp
      MOST_NAMED_FILES = 3 #: Integer

      # @rbs @baseline: Staging::Slot
      # @rbs @slot: Staging::Slot
      # @rbs @diff: Staging::RevisionDiff
      # @rbs @witnesses: Array[String]?

      #: (Staging::Slot, Staging::Slot) -> void
      def initialize(baseline, slot)
        @baseline = baseline
        @slot = slot
        @diff = Staging::RevisionDiff.new(baseline, slot)
      end

      #: () -> String
      def variant = @slot.name

      # Whether code differs, and only a trial can show that the change has any effect.
      #: () -> bool
      def needs_proof? = code_paths.any? && !other_gems? && !other_schema? && !other_pinned_ruby?

      # Opening any of these counts as loading the change.
      #: () -> Array[String]
      def witnesses
        @witnesses ||= @diff.files(paths) + product_files
      end

      #: () -> Caveat
      def caveat
        workload = @slot.workload.name
        message = "No file that differs between #{@baseline.name} and #{variant} was loaded by #{workload}, " \
          "so this result says nothing about the change to #{named_files}."
        Caveat.new(code: Caveat::CHANGE_NOT_RUN, message:, workload:, variant:)
      end

      private

      # The scenario is played by Railgauge, and is no part of the program.
      #: () -> Array[String]
      def paths
        workload = @slot.workload
        @diff.of_revisions.reject { |path| File.absolute_path(path, workload.root) == workload.scenario }
      end

      #: () -> Array[String]
      def code_paths = paths.select { |path| path.b.match?(CODE) || executable?(path) }

      #: (String) -> bool
      def executable?(path) = @diff.files([path]).any? { |file| File.executable?(file) }

      #: () -> Array[String]
      def product_files = (paths.all? { |path| path.b.match?(NEVER_BUILT) }) ? [] : @diff.product_files

      #: () -> bool
      def other_gems? = @slot.gems.versions != @baseline.gems.versions

      # Migrations have run before any trial.
      #: () -> bool
      def other_schema? = [@baseline, @slot].any? { |slot| migration_among_paths?(slot) }

      #: (Staging::Slot) -> bool
      def migration_among_paths?(slot) = paths.any? { |path| Staging::Schemas::Migration.at(path, root: slot.root) }

      #: () -> bool
      def other_pinned_ruby?
        same_request = @slot.variant.ruby == @baseline.variant.ruby && @slot.variant.build == @baseline.variant.build
        same_request && @slot.launch.ruby.fingerprint != @baseline.launch.ruby.fingerprint
      end

      #: () -> String
      def named_files
        all = code_paths
        named = all.first(MOST_NAMED_FILES).map(&:scrub).join(", ")
        (all.size > MOST_NAMED_FILES) ? "#{named} and #{all.size - MOST_NAMED_FILES} more" : named
      end
    end
  end
end
