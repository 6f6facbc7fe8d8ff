# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # The settings that a search may choose from.
      class Choices
        THREADS = [1, 2, 3, 5, 8, 12, 16, 24, 32].freeze #: Array[Integer]
        WORKERS_PER_CORE = 2 #: Integer
        # If the user has named no more settings than this, all are measured.
        FEW = 6 #: Integer

        # @rbs @question: Question

        #: (Question) -> void
        def initialize(question)
          @question = question
        end

        # On a machine with so many cores. A lone worker would only add a process that watches it.
        #: (Integer) -> Array[Setting]
        def all(cores)
          workers = @question.workers || [0, *2..WORKERS_PER_CORE * cores]
          threads = @question.threads || THREADS
          workers.sort.product(threads.sort).map { |count, of_each| Setting.new(workers: count, threads: of_each) }
        end

        #: () -> bool
        def few? = !@question.workers.nil? && !@question.threads.nil? && smallest.size <= FEW

        # Those to measure before anything is known. Two counts of workers show what one more costs.
        #: () -> Array[Setting]
        def first = few? ? smallest : smallest.uniq(&:workers).first(2)

        private

        # Those that any machine has.
        #: () -> Array[Setting]
        def smallest = all(1)
      end
    end
  end
end
