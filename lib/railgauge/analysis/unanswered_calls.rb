# frozen_string_literal: true

module Railgauge
  module Analysis
    # The doubt that comes of an outside call which an app has gone on without, as after its recording went stale.
    module UnansweredCalls
      # A variant that alone is spared the wait would seem faster than it is.
      #: (Run, String) -> Caveat?
      def self.caveat(run, workload)
        calls = Fencing.of_run(run, workload).refused.select { |refused| refused.refusal.call? }
        refused = calls.find(&:partial) || calls.first
        return unless refused

        whose = " under #{refused.variants.join(" and ")}" if refused.partial
        Caveat.new(
          code: "unanswered_call", workload:, undermines: refused.partial,
          message: "#{refused.refusal.target} had no answer#{whose}, and #{workload} went on without it and without " \
            "its time. Run `railgauge record` with the same variants, or answer it with `outside` in the scenario.",
          clause: "an outside call had no answer#{whose}"
        )
      end
    end
  end
end
