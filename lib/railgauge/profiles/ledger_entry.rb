# frozen_string_literal: true

module Railgauge
  module Profiles
    # What one routine costs, over all the places that call it.
    class LedgerEntry
      # @rbs!
      #   type part = :self | :app | :total

      attr_reader :routine #: Routine
      # What it spends itself, with the functions in C that it calls.
      attr_reader :self_costs #: Costs::t
      # All that it is the nearest of the program's own routines to.
      attr_reader :app_costs #: Costs::t
      # With all that it calls.
      attr_reader :total #: Costs::t
      # What goes through each, by name.
      attr_reader :callers #: Hash[String, Costs::t]
      attr_reader :callees #: Hash[String, Costs::t]

      #: (Routine, ?self_costs: Costs::t, ?app_costs: Costs::t, ?total: Costs::t) -> void
      def initialize(routine, self_costs: Costs.zero, app_costs: Costs.zero, total: Costs.zero)
        @routine = routine
        @self_costs = self_costs
        @app_costs = app_costs
        @total = total
        @callers = {}
        @callees = {}
      end

      #: () -> String
      def name = routine.name

      # By the names that reports give the three.
      #: (LedgerEntry::part) -> Costs::t
      def costs_of(part)
        case part
        when :self then self_costs
        when :app then app_costs
        else total
        end
      end

      #: (LedgerEntry::part, Symbol) -> Float
      def amount(part, cost) = costs_of(part).fetch(cost, 0.0)
    end
  end
end
