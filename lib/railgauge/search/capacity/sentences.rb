# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # The answer of `capacity` in words.
      class Sentences
        # @rbs @sizing: Sizing
        # @rbs @question: Question

        #: (Sizing) -> void
        def initialize(sizing)
          @sizing = sizing
          @question = sizing.question
        end

        # The first is the answer.
        #: () -> Array[String]
        def to_a
          best = @sizing.best
          return [without_best] unless best

          [answer(best), lean_choice(best), machines, jobs(best)].compact
        end

        private

        #: (Float?) -> String
        def time(seconds) = Reports::Numbers.quantity(seconds.to_f, "s")

        #: (Float?) -> String
        def memory(bytes) = Reports::Numbers.quantity(bytes.to_f, "B")

        #: (Float?) -> String
        def digits(value) = Reports::Numbers.digits(value.to_f)

        #: () -> String
        def limit = time(@question.p99_seconds)

        #: (Standing) -> String
        def answer(best)
          rate = "#{digits(best.rate)} actions a second (#{digits(best.low)} to #{digits(best.high)})"
          setting = "With #{best.setting.name} on #{machine_of(best)}"
          details = [
            ("in #{memory(best.pss)}" if best.pss),
            ("limited by #{Analysis::Capacity::Bottleneck::WORDS.fetch(best.limited_by.to_s)}" if best.limited_by),
            *doubts.map { |clause| "but #{clause}" }
          ]
          "#{["#{setting}, #{@sizing.name} holds #{rate} with a p99 within #{limit}", *details.compact].join(", ")}."
        end

        #: (Standing) -> String
        def machine_of(standing)
          cores = Reports::Numbers.count(standing.conditions.cores, "core")
          standing.hosts.empty? ? cores : "#{cores} of #{standing.hosts.join(" or ")}"
        end

        #: () -> Array[String]
        def doubts
          different = @sizing.findings.any? { |findings| findings.run.differences_of(@sizing.name)&.any? }
          clauses = @sizing.caveats.filter_map(&:clause).uniq
          different ? ["the settings did different work", *clauses] : clauses
        end

        #: (Standing) -> String?
        def lean_choice(best)
          ahead = @sizing.ranked.select { |one| one.rate > best.rate }.max_by(&:rate)
          return unless ahead && ahead.pss.to_f >= best.pss.to_f

          "The search could not tell it from #{ahead.setting.name}, which takes more memory."
        end

        #: () -> String?
        def machines
          count, at_worst = @sizing.machines
          return unless count

          worst = ", or #{at_worst} at the low end of the interval" if at_worst && at_worst > count
          "By arithmetic, and not measured: #{digits(@question.wanted_rate)} actions a second need " \
            "#{Reports::Numbers.count(count, "such machine")}#{worst}. " \
            "That leaves none to spare, and assumes that the database keeps up."
        end

        #: (Standing) -> String?
        def jobs(best)
          job_seconds = best.conditions.reading("job_time").to_f
          return unless job_seconds.positive?

          "Its jobs ran between the spells of load. By arithmetic, at that rate they keep " \
            "#{digits(job_seconds * best.rate)} threads of job workers busy, which need cores and memory of their own."
        end

        #: () -> String
        def without_best
          case @sizing.problem
          when "idle_latency" then idle_latency
          when "memory" then too_little_memory
          when "no_rate" then "No setting holds any rate at a p99 of #{limit}. #{alone} Raise --p99."
          else too_little_time
          end
        end

        #: () -> String
        def alone
          p99 = @sizing.standings.map { |one| one.conditions.alone_p99 }.min
          "With one action at a time, the p99 of #{@sizing.name} is #{time(p99)}."
        end

        #: () -> String
        def idle_latency
          flat_out = @sizing.standings.max_by { |one| one.conditions.throughput } #: Standing
          "No setting can hold a p99 of #{limit}, since the idle app misses it. #{alone} Flat out, " \
            "#{flat_out.setting.name} served #{digits(flat_out.conditions.throughput)} actions a second. " \
            "Raise --p99, or find the slow action with `railgauge profile`."
        end

        #: () -> String
        def too_little_memory
          least = @sizing.standings.min_by { |one| one.pss.to_f } #: Standing
          "No setting fits in #{memory(@question.most_bytes)}. The smallest, #{least.setting.name}, takes " \
            "#{memory(least.pss)} and holds about #{digits(least.rate)} actions a second. Raise --max-memory."
        end

        #: () -> String
        def too_little_time
          budget = "The budget of #{Reports::Numbers.duration(@question.budget_seconds)} ran out"
          leader = @sizing.ranked.first
          advice = "Give --budget #{@sizing.advised_minutes}m; what is finished is kept."
          return "#{budget} before any setting was measured. #{advice}" unless leader

          "#{budget} before a setting was confirmed. So far, #{leader.setting.name} " \
            "held about #{digits(leader.rate)} actions a second. #{advice}"
        end
      end
    end
  end
end
