# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Sources
      # Proposes a sign-in and actions from a Rails app's routes.
      class RoutesSource < Source
        # Of those that work. More would make every run longer, and each action too rare to be judged.
        MOST_PAGES = 36 #: Integer
        MOST_UPDATES = 4 #: Integer
        MOST_TRIED = 150 #: Integer

        # @rbs @ranking: Routing::Ranking
        # @rbs @drafts: Routing::Drafts
        # @rbs @sign_in: Draft?

        #: (RouteReport) -> void
        def initialize(report)
          super()
          @ranking = Routing::Ranking.new(report)
          @drafts = Routing::Drafts.new(report)
          @sign_in = Routing::SignIn.new(report).draft
        end

        # @rbs override
        def sign_in = @sign_in&.lines

        # The only writes are updates, since creating rows would make a list slower with every action.
        # @rbs override
        def actions = pages + updates

        private

        # One for each controller's action, which falls back on its other routes. A home page that fails is no guess.
        #: () -> Array[Draft]
        def pages
          drafts = @ranking.pages.group_by(&:target).values.lazy.filter_map do |routes|
            first = routes.fetch(0)
            draft = Draft.first_of(routes.first(3).filter_map { |route| @drafts.read(route) })
            draft&.with(weight: @ranking.weight(first), room: (MOST_PAGES unless @ranking.home?(first)))
          end
          drafts.first(MOST_TRIED)
        end

        #: () -> Array[Draft]
        def updates
          drafts = @ranking.routes.filter_map { |route| @drafts.update(route) }.uniq(&:target)
          drafts.first(2 * MOST_UPDATES).map { |draft| draft.with(room: MOST_PAGES + MOST_UPDATES) }
        end
      end
    end
  end
end
