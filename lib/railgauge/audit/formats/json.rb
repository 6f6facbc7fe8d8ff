# frozen_string_literal: true

module Railgauge
  module Audit
    module Formats
      # An audit for programs.
      module Json
        #: (Result) -> String
        def self.of(result)
          diagnosis = result.diagnosis
          Reports::Json.text({
            format: Reports::Json::FORMAT,
            workload: result.workload,
            answer: Summary.new(result).sentences.fetch(0),
            totals: diagnosis.profile.totals,
            fixes: result.fixes.map { |fix| fields_of(fix, diagnosis) },
            together: result.together&.then { |together| fields_of(together, diagnosis) },
            findings: result.findings.map { |finding| fields_of(finding, diagnosis) },
            growth: diagnosis.growth&.map { |growth| growth_fields(growth) },
            caveats: result.caveats.map { |caveat| caveat.to_h.slice(:code, :message, :undermines) },
            guard: diagnosis.profile.fencing&.guard,
            refusals: Reports::JsonRefusal.all(diagnosis.profile.fencing)
          })
        end

        #: (Outcome, Diagnosis) -> Hash[Symbol, _ToJson]
        def self.fields_of(outcome, diagnosis)
          lead = outcome.lead
          of_lead = lead.to_h.slice(:code, :file, :line, :message, :action, :seconds, :times, :grows) if lead
          writes = outcome.writes.map { |action, time| {action:, comparison: Reports::Json.comparison(time)} }
          of_lead.to_h.merge({
            most_gain: lead && diagnosis.share_of(lead),
            patch: outcome.patch&.path,
            verdict: outcome.result&.verdict,
            comparison: Reports::Json.comparison(outcome.comparison),
            measured_on: outcome.action,
            mix: (Reports::Json.comparison(outcome.mix_comparison) if outcome.mix),
            writes: (writes if lead&.table && outcome.fix?),
            reason: outcome.reason
          })
        end

        #: (ActionGrowth) -> Hash[Symbol, _ToJson]
        def self.growth_fields(growth)
          {action: growth.action, growing: growth.growing, small: growth.small, large: growth.large}
        end

        private_class_method :fields_of, :growth_fields
      end
    end
  end
end
