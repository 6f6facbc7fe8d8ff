# frozen_string_literal: true

module Railgauge
  module Running
    module Lanes
      # Measures the next rounds of different workloads at the same time, each in a lane.
      #
      # Two rounds of one workload never meet. They would find the machine in the same state, and so agree better than
      # an interval may assume.
      class Scheduler
        # Of the time that the rounds take one by one.
        LEAST_SAVING = 0.15 #: Float

        # @rbs @progress: Runner::_Progress
        # @rbs @room: Room
        # @rbs @loners: Array[String] -- the workloads that have had trouble in a lane
        # @rbs @announced: bool

        #: (progress: Runner::_Progress, ?room: Room) -> void
        def initialize(progress:, room: Room.new)
          @progress = progress
          @room = room
          @loners = []
          @announced = false
        end

        # Gives one round to each of the workloads that gain by it, and yields the workload once that is stored.
        #: (Array[WorkloadRounds], budget: TimeBudget) { (WorkloadRounds) -> void } -> void
        def measure(workloads, budget:)
          return unless workloads.size > 1 && @room.several?

          by_name = workloads.select(&:prepared?).to_h { |workload| [workload.name, workload] }.except(*@loners)
          dues = by_name.values.map(&:due_round).select(&:sociable?)
          places = @room.lanes_for(dues) if dues.size > 1
          return unless places && saves_time?(dues, places)

          announce(places.size)
          each_outcome(longest_first(dues, places), places, budget) do |name, outcome|
            workload = by_name.fetch(name)
            workload.take(outcome, at_once: places.size)
            set_apart(name, outcome.trouble)
            yield workload if outcome.round
          end
        end

        private

        # Only the phases of stored rounds decide this, and never what they found.
        #: (Array[DueRound], Array[Array[Integer]]) -> bool
        def saves_time?(dues, places)
          return false if places.empty?

          ends = places.map { 0.0 }
          longest_first(dues, places).each { |due| ends.sort![0] += seconds_in_lane(due, places) }
          usual = System::Host.core_count
          ends.max.to_f <= dues.sum(0.0) { |due| due.seconds(cores: usual, usual:) } * (1 - LEAST_SAVING)
        end

        #: (Array[DueRound], Array[Array[Integer]]) -> Array[DueRound]
        def longest_first(dues, places) = dues.sort_by { |due| -seconds_in_lane(due, places) }

        #: (DueRound, Array[Array[Integer]]) -> Float
        def seconds_in_lane(due, places) = due.seconds(cores: places.fetch(0).size, usual: System::Host.core_count)

        # Each round starts as soon as some cores are free.
        #: (Array[DueRound], Array[Array[Integer]], TimeBudget) { (String, Outcome) -> void } -> void
        def each_outcome(waiting, places, budget)
          lanes = [] #: Array[Lane]
          begin
            loop do
              free = places - lanes.map(&:cores)
              waiting.clear if budget.spent?
              free.first(waiting.size).each { |cores| lanes << Lane.new(waiting.shift, cores:) }
              break if lanes.empty?

              lane = first_to_end(lanes)
              yield lane.due.name, lane.outcome
              lanes.delete(lane)
            end
          ensure
            lanes.each(&:stop)
          end
        end

        #: (Array[Lane]) -> Lane
        def first_to_end(lanes)
          IO.select(lanes.map(&:line))
          lanes.find { |lane| lane.line.wait_readable(0) } || lanes.fetch(0)
        end

        #: (Integer) -> void
        def announce(count)
          return if @announced

          @announced = true
          @progress.note("Measuring #{count} workloads side by side, each on cores of its own", code: :side_by_side)
        end

        #: (String, String?) -> void
        def set_apart(name, trouble)
          return unless trouble

          @loners << name
          @progress.note("#{name} goes on with the machine to itself: #{trouble}")
        end
      end
    end
  end
end
