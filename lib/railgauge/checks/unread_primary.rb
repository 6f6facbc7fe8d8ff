# frozen_string_literal: true

module Railgauge
  module Checks
    # Refuses a primary metric that a Ruby or the machine cannot give, since no number of rounds would bring a verdict.
    class UnreadPrimary < Check
      # What some metrics take.
      class Need < Value
        defaults least_cruby: nil, jit: false, counters: false, shown_by: nil

        attr_reader :metrics #: Array[String]
        attr_reader :text #: String
        attr_reader :least_cruby #: String?
        attr_reader :jit #: bool
        # Whether it takes the CPU's own.
        attr_reader :counters #: bool
        # A trial that has this reading could read them all, and may only have had nothing to read.
        attr_reader :shown_by #: String?
      end

      COMPILER = "its headers and a C compiler" #: String
      NEEDS = [
        Need.new(metrics: %w[allocations], text: "CRuby", least_cruby: "2.1"),
        Need.new(metrics: Mode::HEAP - %w[memory_growth], text: "CRuby", least_cruby: "2.1"),
        Need.new(metrics: %w[gc_time], text: "CRuby 3.1, with GC.measure_total_time on", least_cruby: "3.1"),
        Need.new(metrics: %w[gvl_time], text: "CRuby 3.2 to 4.0 with #{COMPILER}", least_cruby: "3.2"),
        Need.new(
          metrics: %w[allocated_bytes], least_cruby: "3.1",
          text: "CRuby 3.1 to 4.0 on Linux with #{COMPILER}, and a program without Ractors"
        ),
        Need.new(
          metrics: Mode::PAUSES, least_cruby: "2.3", shown_by: "minor_pauses",
          text: "CRuby 2.3 with #{COMPILER}, and a program without Ractors"
        ),
        Need.new(metrics: %w[jit_code_size], text: "a JIT", jit: true),
        Need.new(metrics: %w[jit_side_exits], text: "YJIT or ZJIT, from Ruby 3.3", jit: true, least_cruby: "3.3"),
        Need.new(
          metrics: %w[jit_ratio], jit: true, least_cruby: "3.3",
          text: "YJIT on Ruby 3.3 or 3.4, or a later Ruby that was configured for its JIT's statistics"
        ),
        Need.new(
          metrics: %w[instructions], counters: true,
          text: "a CPU whose counters Linux lets this user read, which most virtual machines lack"
        )
      ].freeze #: Array[Need]

      # @rbs override
      def before_boot(workload, launch)
        refuse_without_kernel(workload)
        each_need(workload) do |metric, need|
          refuse(workload, launch.variant.name, metric, need) if hopeless?(need, launch)
        end
      end

      # @rbs override
      def after_round(slots, round)
        workload = slots.fetch(0).workload
        each_need(workload) do |metric, need|
          without = round.trials.find { |trial| !trial.readings.key?(need.shown_by || metric) }
          refuse(workload, without.variant, metric, need) if without
        end
        round
      end

      private

      #: (Workload) { (String, Need) -> void } -> void
      def each_need(workload)
        @experiment.primary_of(workload.name).each do |metric|
          need = NEEDS.find { |one| one.metrics.include?(metric) }
          yield metric, need if need
        end
      end

      #: (Need, Rubies::Launch) -> bool
      def hopeless?(need, launch)
        least_cruby = need.least_cruby
        return true if least_cruby && (!launch.ruby.cruby? || launch.ruby.older_than?(least_cruby))
        return true if need.jit && launch.jit == "off"

        need.counters && !System::Platform.current.counts_instructions?
      end

      #: (Workload, String, String, Need) -> bot
      def refuse(workload, variant, metric, need)
        raise InputError.new(
          "#{metric} cannot be read under variant #{variant}: it needs #{need.text}",
          at: workload.location("primary"), hint: "choose another primary metric", variant:
        )
      end

      #: (Workload) -> void
      def refuse_without_kernel(workload)
        unreadable = @experiment.primary_of(workload.name) & System::Platform.current.unreadable_metrics
        return if unreadable.empty?

        raise InputError.new(
          "#{unreadable.first} is read from /proc, which this system does not have",
          at: workload.location, hint: "choose another primary metric, or measure on Linux"
        )
      end
    end
  end
end
