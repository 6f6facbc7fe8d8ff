# frozen_string_literal: true

module Railgauge
  module Executors
    # The pieces of work in an order. Each travels as a pair of a workload's name and a round's number.
    module Tasks
      # @rbs!
      #   type task = [String, Integer]

      # The number that stands for a workload's pilot.
      PILOT = 0 #: Integer

      # All pilots come first, since every round needs its workload's.
      # The rounds reach to the next multiple of `stride`.
      #: (Run, ?stride: Integer) -> Array[task]
      def self.missing_from(run, stride: Stats::Looks::STRIDE)
        workloads = run.experiment.workloads.map(&:name).reject { |workload| run.failure_of(workload) }
        unpiloted = workloads.reject { |workload| run.pilot_of(workload) }
        return unpiloted.product([PILOT]) if unpiloted.any?

        stopping = Analysis::Stopping.new(run)
        workloads.flat_map { |workload| [workload].product(stopping.wanted(workload, stride:)) }
      end

      # Deals them out like cards, and gives one of the hands with its earliest rounds first.
      #: (Array[task], hand: Integer, hands: Integer) -> Array[task]
      def self.deal(tasks, hand:, hands:)
        dealt = tasks.select.with_index { |_task, index| index % hands == hand }
        dealt.sort_by { |_workload, number| number }
      end

      # A workload that needs only its pilot has an empty list.
      #: (Array[task]) -> Hash[String, Array[Integer]]
      def self.round_numbers_by_workload(tasks)
        tasks_by_workload = tasks.group_by { |workload, _number| workload }
        tasks_by_workload.transform_values { |own_tasks| own_tasks.map { |_workload, number| number } - [PILOT] }
      end

      # Such as "1 pilot" or "3 rounds". A wave never has both.
      #: (Array[task]) -> String
      def self.describe(tasks)
        _workload, number = tasks.fetch(0)
        Reports::Numbers.count(tasks.size, (number == PILOT) ? "pilot" : "round")
      end
    end
  end
end
