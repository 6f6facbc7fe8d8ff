# frozen_string_literal: true

module Railgauge
  module Profiles
    # A profile in Callgrind's format, for KCachegrind. It takes whole numbers, so these are totals over all the profiled actions.
    class Callgrind
      EVENTS = {wall_s: ["Nanoseconds", 1e9], bytes: ["Bytes", 1.0], objects: ["Objects", 1.0], gc_s: ["GC_nanoseconds", 1e9]}.freeze #: Hash[Symbol, [String, Float]]

      # @rbs @profile: Profile
      # @rbs @events: Hash[Symbol, [String, Float]]

      #: (Profile) -> void
      def initialize(profile)
        @profile = profile
        @events = EVENTS.slice(*profile.costs)
      end

      #: () -> String
      def to_s
        body = functions.flat_map do |routine, own, calls|
          ["", "fl=#{file(routine)}", "fn=#{name(routine)}", *own.map { |line, costs| numbers(line, costs) }, *calls.values.flat_map { |callee, line, costs| call(callee, line, costs) }]
        end
        head = ["# callgrind format", "version: 1", "creator: Railgauge", "cmd: #{Reports::Text.safe(@profile.workload.name)}, #{Reports::Numbers.count(@profile.count, @profile.unit)}", "positions: line"]
        "#{[*head, "events: #{@events.values.map(&:first).join(" ")}", "summary: #{numbers(0, @profile.totals).delete_prefix("0 ")}", *body].join("\n")}\n"
      end

      private

      # For each routine: its own costs by line, and its calls.
      #: () -> Array[untyped]
      def functions
        found = {} #: Hash[String, untyped]
        @profile.tree.walk do |node, _, _|
          _, own, calls = found[node.routine.name] ||= [node.routine, {}, {}]
          node.spent.each { |line, costs| Node.add(own[line] ||= {}, costs) }
          node.children.each { |key, child| Node.add((calls[key] ||= [child.routine, key.last, {}]).last, child.total) }
        end
        found.values
      end

      # Sampling does not count calls, and the format needs a count.
      #: (Routine, Integer, Hash[Symbol, Float]) -> Array[String]
      def call(callee, line, costs) = ["cfl=#{file(callee)}", "cfn=#{name(callee)}", "calls=1 #{callee.line.to_i}", numbers(line, costs)]

      #: (Integer, Hash[Symbol, Float]) -> String
      def numbers(line, costs) = [[line, 0].max, *@events.map { |cost, (_, factor)| (costs.fetch(cost, 0.0) * factor * @profile.count).round }].join(" ")

      #: (Routine) -> String
      def file(routine) = Reports::Text.safe(@profile.absolute(routine.file) || "???")

      # A name that starts with a bracket would be read as a reference to an earlier one.
      #: (Routine) -> String
      def name(routine) = Reports::Text.safe(routine.name).sub(/\A\((.*)\)\z/, '[\1]')
    end
  end
end
