# frozen_string_literal: true

require "did_you_mean"

module Railgauge
  module Rubies
    # Asks a Ruby which RUBY_GC_* variables it obeys. They change between versions, and an unknown one is ignored in
    # silence; but in verbose mode Ruby echoes each one that it takes.
    class GcVariables
      PREFIX = "RUBY_GC_" #: String

      # Only for suggestions: whether a name works is always Ruby's own answer.
      EVER_KNOWN = (%w[
        heap_init_slots heap_free_slots heap_growth_factor heap_growth_max_slots heap_free_slots_min_ratio
        heap_free_slots_max_ratio heap_free_slots_goal_ratio heap_oldobject_limit_factor malloc_limit malloc_limit_max
        malloc_limit_growth_factor oldmalloc_limit oldmalloc_limit_max oldmalloc_limit_growth_factor
        heap_remembered_wb_unprotected_objects_limit_ratio
      ] + (0..4).map { |heap| "heap_#{heap}_init_slots" }).freeze #: Array[String]

      # @rbs @ruby: Interpreter

      #: (String) -> String
      def self.variable(name) = "#{PREFIX}#{name.upcase}"

      #: (String) -> String
      def self.short_name(variable) = variable.delete_prefix(PREFIX).downcase

      #: (Interpreter) -> void
      def initialize(ruby)
        @ruby = ruby
      end

      # The first variable in `env` that would not take effect, with the reason and a hint.
      #: (Hash[String, String]) -> [String, String, String]?
      def first_ignored(env)
        variables = env.select { |name, _| name.start_with?(PREFIX) }
        return if variables.empty?

        echo = echo_of(variables)
        variables.each do |variable, value|
          line = echo.find { |said| said.start_with?("#{variable}=", "invalid string for #{variable}:") }
          return [variable, "#{@ruby.label} ignores that name", suggestion(variable)] unless line
          next if line.include?("(default value") && !line.include?("ignored")

          return [variable, "#{@ruby.label} rejects the value #{value}", "Ruby says: #{line}"]
        end
        nil
      end

      private

      #: (Hash[String, String]) -> Array[String]
      def echo_of(variables)
        System::Child.capture(@ruby.command("-w", "--disable-gems", "-e", "", env: variables)).output.lines(chomp: true)
      end

      #: (String) -> String
      def suggestion(variable)
        # A value that is no number makes Ruby name each variable that it reads, and changes nothing.
        echo = echo_of(EVER_KNOWN.to_h { |name| [GcVariables.variable(name), "x"] }).join("\n")
        obeyed = EVER_KNOWN.select { |name| echo.include?("invalid string for #{GcVariables.variable(name)}:") }
        obeyed += %w[auto_compact disabled]
        near = DidYouMean::SpellChecker.new(dictionary: obeyed).correct(GcVariables.short_name(variable)).first(5)
        near.empty? ? "it reads #{obeyed.join(", ")}" : "did you mean #{near.sort.join(" or ")}?"
      end
    end
  end
end
