# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # Gives actions the weights of their visits, and keeps account of the visits that get none.
      class Mix
        # Each has its final name.
        attr_reader :drafts #: Array[Draft]

        # @rbs @left_out: Array[[Symbol, String, Integer]] -- the reason, the controller's action and the count
        # @rbs @visits: Array[Visit] -- one for each draft

        # The block gives the action for a visit, or the key in Omissions::REASONS of why there is none.
        #: (Array[Array[Visit]]) { (Visit) -> (Draft | Symbol) } -> void
        def initialize(visits_by_action, &writer)
          @left_out = []
          @visits = []
          @drafts = []
          written = writes_first(visits_by_action).map { |visits| write(visits, &writer) }.reject(&:empty?)
          weights = Weights.of(written.map { |pairs| pairs.map { |visit, _draft| visit.count } })
          written.each_with_index { |pairs, index| weigh(pairs, weights.fetch(index)) }
          @drafts = Draft.named_apart(drafts)
        end

        # Yields why each part of the visits is not in the scenario, the controller's action, and the count.
        #: (Array[Draft]) { (Symbol, String, Integer) -> void } -> void
        def each_omission(tried)
          @left_out.each { |reason, name, count| yield reason, name, count }
          failed = tried.select(&:problem).map(&:name)
          @visits.each_with_index do |visit, index|
            yield :failing, visit.target.name, visit.count if failed.include?(drafts.fetch(index).name)
          end
        end

        private

        # They are tried in this order, so that a page which a write breaks is noticed.
        #: (Array[Array[Visit]]) -> Array[Array[Visit]]
        def writes_first(visits_by_action)
          reads, writes = visits_by_action.partition { |visits| visits.fetch(0).target.read? }
          writes + reads
        end

        #: (Array[Visit]) { (Visit) -> (Draft | Symbol) } -> Array[[Visit, Draft]]
        def write(visits)
          pairs = [] #: Array[[Visit, Draft]]
          visits.each do |visit|
            draft = yield visit
            draft.is_a?(Draft) ? pairs << [visit, draft] : leave_out(visit, draft)
          end
          pairs
        end

        #: (Array[[Visit, Draft]], Array[Integer]) -> void
        def weigh(pairs, weights)
          pairs.each_with_index do |(visit, draft), index|
            weight = weights.fetch(index)
            next leave_out(visit, :rare) if weight.zero?

            @visits << visit
            drafts << draft.with(name: visit.name, weight:, room: nil)
          end
        end

        #: (Visit, Symbol) -> void
        def leave_out(visit, reason) = @left_out << [reason, visit.target.name, visit.count]
      end
    end
  end
end
