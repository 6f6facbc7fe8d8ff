# frozen_string_literal: true

module Railgauge
  module Profiles
    # Which C functions account for the difference between two Rubies, from their own CPU time in several rounds.
    class NativeChanges
      # A compiler makes these parts and copies of one function.
      CLONE_SUFFIX = /(\.(isra|part|constprop|cold|lto_priv|localalias|llvm)(\.\d+)?)+\z/ #: Regexp
      RUBY_FILE = /\A(lib)?ruby\b/ #: Regexp
      NAMELESS_IN_RUBY = "(unnamed in Ruby)" #: String
      # Of Ruby's time. A build that leaves more without a name has been stripped.
      MOST_NAMELESS = 0.1 #: Float
      MOST_ROWS = 15 #: Integer

      # One function, with its seconds for each action.
      class Change < Value
        attr_reader :name #: String
        attr_reader :baseline #: Float
        attr_reader :variant #: Float

        #: () -> Float
        def difference = variant - baseline
      end

      # @rbs @sides: Array[Array[Hash[String, Float]]] -- for the baseline and the variant, each round's seconds by name
      # @rbs @whole: Float?

      # The seconds for each action by name, which is the same in every build.
      #: (Hash[System::Perf::Place, Float], actions: Integer) -> Hash[String, Float]
      def self.by_name(samples, actions:)
        groups = samples.group_by { |place, _seconds| name_of(place) }
        groups.transform_values { |own| own.sum(0.0) { |_place, seconds| seconds } / actions }
      end

      # Code that a JIT has made lies in no file.
      #: (System::Perf::Place) -> String
      def self.name_of(place)
        function = place.function
        return function.sub(CLONE_SUFFIX, "") if function

        file = File.basename(place.file)
        return "(JIT code)" if file.match?(/\A(perf-\d+\.map|anon|\[anon|\[JIT\])/)

        file.match?(RUBY_FILE) ? NAMELESS_IN_RUBY : "(unnamed in #{file.sub(/\.so\b.*/, "")})"
      end
      private_class_method :name_of

      #: (baseline: Array[Hash[String, Float]], variant: Array[Hash[String, Float]]) -> void
      def initialize(baseline:, variant:)
        @sides = [baseline, variant]
      end

      # Those beyond the noise, the largest first.
      #: () -> Array[Change]
      def to_a
        names = @sides.flatten.flat_map(&:keys).uniq
        names.filter_map { |name| change_in(name) }.sort_by { |change| [-change.difference.abs, change.name] }
      end

      # Whether the baseline's Ruby and the variant's lack the names of their own functions.
      #: () -> Array[bool]
      def stripped
        @sides.map { |rounds| mean_of(rounds, NAMELESS_IN_RUBY) > total_of(rounds) * MOST_NAMELESS }
      end

      # Nil if no function changes.
      #: (String) -> Reports::Sheet?
      def sheet(unit)
        body = to_a.first(MOST_ROWS).map do |change|
          seconds = [change.baseline, change.variant].map { |amount| Units.text(:wall_s, amount) }
          [change.name, *seconds, Units.text(:wall_s, change.difference, signed: true)]
        end
        Reports::Sheet.new(head: ["for each #{unit}", "baseline", "variant", "change"], body:) if body.any?
      end

      private

      #: (String) -> Change?
      def change_in(name)
        before, after = @sides.map { |rounds| seconds_of(rounds, name) }
        return unless Explanation.worth_listing?(Stats::Paired.difference(before.to_a, after.to_a), whole:)

        Change.new(name:, baseline: mean_of(@sides.fetch(0), name), variant: mean_of(@sides.fetch(1), name))
      end

      #: () -> Float
      def whole = @whole ||= @sides.map { |rounds| total_of(rounds) }.max.to_f

      #: (Array[Hash[String, Float]], String) -> Array[Float]
      def seconds_of(rounds, name) = rounds.map { |seconds| seconds.fetch(name, 0.0) }

      #: (Array[Hash[String, Float]], String) -> Float
      def mean_of(rounds, name) = Stats::Descriptive.mean(seconds_of(rounds, name))

      #: (Array[Hash[String, Float]]) -> Float
      def total_of(rounds) = Stats::Descriptive.mean(rounds.map { |seconds| seconds.values.sum(0.0) })
    end
  end
end
