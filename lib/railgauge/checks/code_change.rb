# frozen_string_literal: true

module Railgauge
  module Checks
    # The code in which a variant's revision differs from its baseline's, and the files that would show it to have run.
    class CodeChange
      CODE = /\.(rb|ru|rake|erb|haml|slim|jbuilder|builder|liquid|[ch](pp)?|cc|rs|java|go|zig|y|rl|sh|py)\z/ #: Regexp
      # Any other file may reach the program only as what is built from it.
      NEVER_BUILT = %r{(?<!extconf)\.rb\z|\.(md|rdoc|txt)\z|(\A|/)[A-Z]+\z} #: Regexp
      TEST = %r{\A(?:\.\./)*(?:test|spec|features)/|/(?:test|spec)/.*_(?:test|spec)\.rb\z} #: Regexp

      attr_reader :baseline #: Staging::Slot
      attr_reader :slot #: Staging::Slot

      # @rbs @versions: Hash[String, [Work::Changes::Version, Work::Changes::Version]]
      # @rbs @diff: Staging::RevisionDiff
      # @rbs @witnesses: Array[String]?

      # One for each variant that is compared.
      #: (Experiment, Array[Staging::Slot]) -> Array[CodeChange]
      def self.among(experiment, slots)
        by_name = slots.to_h { |slot| [slot.name, slot] }
        names = experiment.candidates.map(&:name)
        names.map { |name| new(by_name.fetch(experiment.baseline_of(name)), by_name.fetch(name)) }
      end

      #: (Staging::Slot, Staging::Slot) -> void
      def initialize(baseline, slot)
        @baseline = baseline
        @slot = slot
        @diff = Staging::RevisionDiff.new(baseline, slot)
        @versions = {}
      end

      #: () -> String
      def variant = @slot.name

      # From the workload's root. The scenario is played by Railgauge, and is no part of the program.
      #: () -> Array[String]
      def paths
        workload = @slot.workload
        @diff.of_revisions.reject { |path| File.absolute_path(path, workload.root) == workload.scenario }
      end

      # Whether code differs, and only a trial can show that the change has any effect.
      #: () -> bool
      def needs_proof? = paths.any? { |path| code?(path) } && !other_gems? && !other_schema? && !other_pinned_ruby?

      # Opening any of these counts as loading the change.
      #: () -> Array[String]
      def witnesses
        @witnesses ||= witnesses_of(paths)
      end

      #: (Array[String]) -> Array[String]
      def witnesses_of(some)
        built = some.any? { |path| !path.b.match?(NEVER_BUILT) && !test?(path) }
        @diff.files(some) + (built ? @diff.product_files : [])
      end

      # Of Ruby or a template: the baseline's, and the variant's.
      #: (String) -> [Work::Changes::Version, Work::Changes::Version]
      def versions_of(path) = @versions[path] ||= [version_in(@baseline, path), version_in(@slot, path)]

      #: (String) -> bool
      def test?(path) = path.b.match?(TEST)

      #: (String) -> bool
      def migration?(path) = [@baseline, @slot].any? { |slot| Staging::Schemas::Migration.at(path, root: slot.root) }

      #: () -> Caveat
      def caveat
        workload = @slot.workload.name
        files = Analysis::Changes::FileNames.few(paths.select { |path| code?(path) })
        message = "No file that differs between #{@baseline.name} and #{variant} was loaded by #{workload}, " \
          "so this result says nothing about the change to #{files}."
        Caveat.new(code: Caveat::CHANGE_NOT_RUN, message:, workload:, variant:)
      end

      private

      #: (String) -> bool
      def code?(path) = (path.b.match?(CODE) || executable?(path)) && !test?(path) && !only_comments?(path)

      #: (String) -> bool
      def executable?(path) = @diff.files([path]).any? { |file| File.executable?(file) }

      #: (String) -> bool
      def only_comments?(path) = Work::Changes::Version.of_code?(path) && versions_of(path).uniq(&:substance).one?

      #: (Staging::Slot, String) -> Work::Changes::Version
      def version_in(slot, path) = Work::Changes::Version.new(File.absolute_path(path, slot.root))

      #: () -> bool
      def other_gems? = @slot.gems.versions != @baseline.gems.versions

      # Migrations have run before any trial.
      #: () -> bool
      def other_schema? = paths.any? { |path| migration?(path) }

      #: () -> bool
      def other_pinned_ruby?
        same_request = @slot.variant.ruby == @baseline.variant.ruby && @slot.variant.build == @baseline.variant.build
        same_request && @slot.launch.ruby.fingerprint != @baseline.launch.ruby.fingerprint
      end
    end
  end
end
