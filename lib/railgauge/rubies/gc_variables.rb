# frozen_string_literal: true

require "did_you_mean"

module Railgauge
  module Rubies
    # Asks a Ruby which RUBY_GC_* variables it obeys. They change between versions, and an unknown one is ignored in
    # silence; but in verbose mode Ruby echoes each one that it takes.
    class GcVariables
      PREFIX = "RUBY_GC_" #: String

      # The GC settings that have no variable. The probe applies them.
      SWITCHES = %w[auto_compact disabled].freeze #: Array[String]

      # Only for suggestions: whether a name works is always Ruby's own answer.
      EVER_KNOWN = %w[
        heap_init_slots heap_free_slots heap_growth_factor heap_growth_max_slots heap_free_slots_min_ratio
        heap_free_slots_max_ratio heap_free_slots_goal_ratio heap_oldobject_limit_factor malloc_limit malloc_limit_max
        malloc_limit_growth_factor oldmalloc_limit oldmalloc_limit_max oldmalloc_limit_growth_factor
        heap_remembered_wb_unprotected_objects_limit_ratio
        heap_0_init_slots heap_1_init_slots heap_2_init_slots heap_3_init_slots heap_4_init_slots
      ].freeze #: Array[String]

      # @rbs @ruby: Interpreter

      #: (String) -> String
      def self.variable(name) = "#{PREFIX}#{name.upcase}"

      #: (String) -> String
      def self.short_name(variable) = variable.delete_prefix(PREFIX).downcase

      #: (Hash[String, String]) -> Hash[String, String]
      def self.among(env) = env.select { |name, _| name.start_with?(PREFIX) }

      #: (Interpreter) -> void
      def initialize(ruby)
        @ruby = ruby
      end

      # The first variable in `env` that would not take effect, with the reason and a hint.
      #: (Hash[String, String]) -> [String, String, String]?
      def first_ignored(env)
        variables = GcVariables.among(env)
        return if variables.empty?

        echo = echo_of(variables).lines(chomp: true)
        variables.each do |variable, value|
          line = echo.find { |said| said.start_with?("#{variable}=", complaint_about(variable)) }
          return [variable, "#{@ruby.label} ignores that name", suggestion_for(variable)] unless line
          return [variable, "#{@ruby.label} rejects the value #{value}", "Ruby says: #{line}"] unless taken?(line)
        end
        nil
      end

      private

      #: (Hash[String, String]) -> String
      def echo_of(variables)
        command = @ruby.command("-w", "--disable-gems", "-e", "", env: variables)
        System::Child.capture(command).output
      end

      # How Ruby's line begins for a value that is no number.
      #: (String) -> String
      def complaint_about(variable) = "invalid string for #{variable}:"

      # For a number out of range, Ruby's line goes on to say that it is ignored.
      #: (String) -> bool
      def taken?(line) = line.include?("(default value") && !line.include?("ignored")

      #: (String) -> String
      def suggestion_for(variable)
        names = obeyed_names + SWITCHES
        near = DidYouMean::SpellChecker.new(dictionary: names).correct(GcVariables.short_name(variable))
        return "it reads #{names.join(", ")}" if near.empty?

        "did you mean #{near.first(5).sort.join(" or ")}?"
      end

      # A value that is no number makes Ruby name each variable that it reads, and changes nothing.
      #: () -> Array[String]
      def obeyed_names
        echo = echo_of(EVER_KNOWN.to_h { |name| [GcVariables.variable(name), "x"] })
        EVER_KNOWN.select { |name| echo.include?(complaint_about(GcVariables.variable(name))) }
      end
    end
  end
end
