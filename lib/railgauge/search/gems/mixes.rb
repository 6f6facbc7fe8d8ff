# frozen_string_literal: true

module Railgauge
  module Search
    module Gems
      # Makes variants that have one commit's code, and some of an upgrade's gems. As a step runner, it sees to it that
      # each has run with the very gems that were meant.
      class Mixes
        # Each is named by its digest.
        PATCHES = "locks/#{"[0-9a-f]" * 16}.patch" #: String

        # @rbs @baseline: Variant
        # @rbs @upgrade: Upgrade
        # @rbs @step_runner: StepRunner
        # @rbs @code: Bundle
        # @rbs @other: Bundle
        # @rbs @moved: Hash[String, Array[String]] -- by variant

        # `code` is the commit that they all run, and `other` is the upgrade's other end.
        #: (Variant, Upgrade, code: Bundle, other: Bundle, step_runner: StepRunner) -> void
        def initialize(baseline, upgrade, code:, other:, step_runner:)
          @baseline = baseline
          @upgrade = upgrade
          @code = code
          @other = other
          @step_runner = step_runner
          @moved = {}
        end

        #: () -> String
        def commit = @code.commit

        # With these gems as they are after the upgrade, and all others as before.
        #: (String, Array[String]) -> Variant
        def variant(name, moved)
          @moved[name] = moved
          taken = (@code.lock_file == @upgrade.before) ? moved : @upgrade.names - moved
          text = @code.patch_taking(taken, from: @other)
          patch = @step_runner.keep("locks/#{System::Cache.key(text)}.patch", text) unless text.empty?
          @baseline.with(name:, ref: commit, patch:)
        end

        #: (String, Experiment, ?aim: Aim) -> Run
        def run(step_name, experiment, aim: Aim::SIZE)
          run = @step_runner.run(step_name, experiment, aim:)
          pilot = run.pilots.fetch(0)
          experiment.variants.each { |variant| check(variant.name, pilot.setup_of(variant.name)&.gems.to_h) }
          run
        end

        private

        # Where a lock file does not install as it is, Bundler chooses other versions.
        #: (String, Hash[String, String]) -> void
        def check(variant, installed)
          installed.slice(*@upgrade.names).each do |name, version|
            lock = @moved.fetch(variant).include?(name) ? @upgrade.after : @upgrade.before
            meant = lock.gems[name]&.version
            next if meant.nil? || meant == version

            message = "its lock file cannot be resolved: Bundler took #{name} #{version} for #{meant}"
            raise MeasureError.new(message, variant:)
          end
        end
      end
    end
  end
end
