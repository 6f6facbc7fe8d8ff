# frozen_string_literal: true

module Railgauge
  module Profiles
    # A profile in Callgrind's format, for KCachegrind.
    # It takes whole numbers, so these are totals over all the profiled actions.
    class Callgrind
      EVENTS = {
        wall_s: "Nanoseconds", bytes: "Bytes", objects: "Objects", gc_s: "GC_nanoseconds"
      }.freeze #: Hash[Symbol, String]

      # One routine's block of the file, gathered from all its nodes in the tree.
      class Function
        attr_reader :routine #: Routine
        # What it spends itself, by line.
        attr_reader :spent #: Hash[Integer, Costs::t]
        # By the callee's name and the line of the call.
        attr_reader :calls #: Hash[[String, Integer], Call]

        #: (Routine) -> void
        def initialize(routine)
          @routine = routine
          @spent = {}
          @calls = {}
        end

        #: (Node) -> void
        def add(node)
          node.spent.each { |line, costs| Costs.add_under(spent, line, costs) }
          node.children.each do |key, child|
            calls[key] ||= Call.new(callee: child.routine, line: key.last, costs: Costs.zero)
            Costs.add(calls.fetch(key).costs, child.total)
          end
        end
      end

      # All that one line of a function spends in one callee.
      class Call < Value
        attr_reader :callee #: Routine
        attr_reader :line #: Integer
        attr_reader :costs #: Costs::t
      end

      # @rbs @profile: Profile
      # @rbs @events: Hash[Symbol, String]

      #: (Profile) -> void
      def initialize(profile)
        @profile = profile
        @events = EVENTS.slice(*profile.costs)
      end

      #: () -> String
      def to_s
        lines = header_lines + functions.flat_map { |function| function_lines(function) }
        "#{lines.join("\n")}\n"
      end

      private

      #: () -> Array[String]
      def header_lines
        actions = Reports::Numbers.count(@profile.count, @profile.unit)
        [
          "# callgrind format",
          "version: 1",
          "creator: Railgauge",
          "cmd: #{Reports::Text.safe(@profile.workload.name)}, #{actions}",
          "positions: line",
          "events: #{@events.values.join(" ")}",
          "summary: #{amounts(@profile.totals).join(" ")}"
        ]
      end

      #: () -> Array[Function]
      def functions
        by_name = {} #: Hash[String, Function]
        @profile.tree.walk do |node, _, _|
          by_name[node.name] ||= Function.new(node.routine)
          by_name.fetch(node.name).add(node)
        end
        by_name.values
      end

      #: (Function) -> Array[String]
      def function_lines(function)
        heading = ["", "fl=#{file_of(function.routine)}", "fn=#{name_of(function.routine)}"]
        spending = function.spent.map { |line, costs| cost_line(line, costs) }
        calls = function.calls.values.flat_map { |call| call_lines(call) }
        heading + spending + calls
      end

      # Sampling does not count calls, and the format needs a count.
      #: (Call) -> Array[String]
      def call_lines(call)
        callee = call.callee
        [
          "cfl=#{file_of(callee)}",
          "cfn=#{name_of(callee)}",
          "calls=1 #{callee.line.to_i}",
          cost_line(call.line, call.costs)
        ]
      end

      # A negative line would be read as relative to the last.
      #: (Integer, Costs::t) -> String
      def cost_line(line, costs) = [[line, 0].max, *amounts(costs)].join(" ")

      #: (Costs::t) -> Array[Integer]
      def amounts(costs) = @events.keys.map { |cost| @profile.whole_number(costs, cost) }

      #: (Routine) -> String
      def file_of(routine) = Reports::Text.safe(@profile.absolute(routine.file) || "???")

      # A name that starts with a bracket would be read as a reference to an earlier one.
      #: (Routine) -> String
      def name_of(routine) = Reports::Text.safe(routine.name).sub(/\A\((.*)\)\z/, '[\1]')
    end
  end
end
