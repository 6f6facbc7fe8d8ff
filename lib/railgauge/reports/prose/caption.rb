# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # One line on how a workload was measured.
      class Caption
        # @rbs @findings: Analysis::Findings
        # @rbs @workload: Analysis::Summary

        #: (Analysis::Findings, Analysis::Summary) -> void
        def initialize(findings, workload)
          @findings = findings
          @workload = workload
        end

        #: () -> String
        def to_s
          name = Text.safe(@workload.name)
          tool = @findings.run.plan.imported_from
          return "#{name} · from #{tool} · #{Numbers.count(@workload.rounds, "run")}" if tool

          [name, *manner, *unusual_schedule, *effort].join(" · ")
        end

        private

        #: () -> Array[String]
        def manner
          return [@workload.mode, *load] if @workload.kind_traits.serves_http
          return [@workload.kind, @workload.mode] if @workload.mode_traits.samples_memory

          [@workload.kind]
        end

        #: () -> Array[String]
        def load
          settings = @workload.settings
          return ["#{settings[:bootsnap]} caches"] if settings[:bootsnap]
          return concurrent_load if @workload.mode_traits.concurrent

          settings[:keep_alive] ? [] : ["new connections"]
        end

        #: () -> Array[String]
        def concurrent_load
          settings = @workload.settings
          users = settings[:users]
          rate = settings[:rate]
          p99 = settings[:p99]
          parts = [] #: Array[String]
          parts << Numbers.count(users, "user") if users
          parts << "#{Numbers.digits(rate)} a second" if rate
          parts << "p99 within #{Numbers.quantity(p99, "s")}" if p99
          parts << (settings[:keep_alive] ? "keep-alive" : "new connections")
        end

        # Worth a word only where the variants could have taken turns, and did not.
        #: () -> String?
        def unusual_schedule
          could_take_turns = @workload.mode_traits.interleaves && !@workload.kind_traits.runs_to_exit
          @workload.schedule if could_take_turns && @workload.schedule != "interleaved"
        end

        #: () -> Array[String]
        def effort
          parts = [Numbers.count(@workload.rounds, "round")]
          parts << "#{@workload.voided} voided" if @workload.voided.positive?
          parts << Numbers.duration(@workload.seconds)
        end
      end
    end
  end
end
