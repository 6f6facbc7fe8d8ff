# frozen_string_literal: true

module Railgauge
  module Audit
    # All that is known of a workload at one size of its data.
    class Evidence < Value
      # @rbs!
      #   interface _Tally
      #     def label: () -> String?
      #     def seconds: () -> Float
      #   end

      attr_reader :profile #: Profiles::Profile
      attr_reader :survey #: Profiles::Surveyed::Survey
      attr_reader :notes #: Array[Profiles::Recorded::Note]
      # How many the survey has watched.
      attr_reader :actions #: Integer
      # By label.
      attr_reader :action_names #: Hash[String, String]
      attr_reader :sources #: Sources

      # Of one action, with the GC's.
      #: (Profiles::Costs::t) -> Float
      def self.seconds_in(costs) = Profiles::Costs.combined(costs, %i[wall_s gc_s])

      #: () -> Float
      def action_seconds = Evidence.seconds_in(profile.totals)

      #: (Float) -> Float
      def per_action(total) = total / actions

      # The fields of a lead that is made of these.
      #: [T < _Tally] (Array[T]) -> {seconds: Float, action: String?, action_share: Float}
      def cost_of(tallies)
        by_label = tallies.group_by(&:label).transform_values { |own| own.sum(0.0, &:seconds) }
        costliest = by_label.keys.max_by { |label| by_label.fetch(label) }
        whole = survey.requests.select { |requests| requests.label == costliest }.flat_map(&:seconds).sum(0.0)
        action_share = whole.positive? ? by_label.fetch(costliest) / whole : 0.0
        {seconds: per_action(by_label.values.sum(0.0)), action: action_names[costliest.to_s], action_share:}
      end

      # Each cost is charged to the innermost line of the program's own code.
      #: () -> Hash[[String, Integer], Profiles::Costs::t]
      def costs_by_nearest_line
        lines = {} #: Hash[[String, Integer], Profiles::Costs::t]
        profile.tree.walk do |node, callers, call_lines|
          stack = [*callers, node]
          depth = stack.rindex { |one| one.routine.own }
          next unless depth

          file = stack.fetch(depth).routine.file.to_s
          node.spent.each { |line, costs| Profiles::Costs.add_under(lines, [file, call_lines[depth] || line], costs) }
        end
        lines
      end

      #: () -> Evidence
      def without_profile
        tree = Profiles::Node.root
        with(profile: profile.with(tree:, ledger: Profiles::Ledger.new(tree)))
      end

      # Those that `profile` makes.
      #: () -> Array[Profiles::Finding]
      def findings = Profiles::Inspection.new(profile.tree, profile.ledger).findings(notes, actions:)

      #: (String) -> Array[Profiles::Finding]
      def findings_of(code) = findings.select { |finding| finding.code == code }

      #: (Profiles::Finding) -> Lead
      def lead_from(finding)
        fields = finding.to_h.slice(:code, :message, :file, :line, :times)
        Lead.new(**fields, seconds: Evidence.seconds_in(finding.cost))
      end
    end
  end
end
