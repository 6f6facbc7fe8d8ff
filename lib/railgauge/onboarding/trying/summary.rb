# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Trying
      # Tells how far a scenario got when it was tried: whether its users sign in, what was left out, and its share of
      # the app.
      class Summary
        MOST_REASONS = 5 #: Integer
        MOST_NAMES = 3 #: Integer
        MOST_MODELS = 8 #: Integer

        # @rbs @tried: ScenarioText
        # @rbs @report: RouteReport?

        #: (ScenarioText, RouteReport?) -> void
        def initialize(tried, report)
          @tried = tried
          @report = report
        end

        #: () -> Array[String]
        def paragraphs
          share = @report&.then { |report| Routing::Share.new(report, @tried.actions).paragraph }
          [signing_in, left_out, lacking_rows, share].compact
        end

        private

        #: () -> String?
        def signing_in
          problem = @tried.sign_in_problem
          return "Signing in failed, so the scenario has only public pages: #{problem}." if problem

          form = @report&.sign_in_form
          return if @tried.sign_in || !form

          "No user signs in at #{form.page}, since the seeds made no account named railgauge1 or " \
            "railgauge1@example.com. So the scenario has only public pages."
        end

        # In a large app, the guesses that fail are too many for a line each.
        #: () -> String?
        def left_out
          dropped = @tried.actions.select(&:dropped?)
          return if dropped.empty?

          groups = dropped.group_by(&:brief_problem).sort_by { |reason, group| [-group.size, reason.to_s] }
          reasons = groups.first(MOST_REASONS).map { |reason, group| "#{names_of(group)} (#{reason})" }
          reasons << "and others" if groups.size > MOST_REASONS
          "Tried and left out #{Reports::Numbers.count(dropped.size, "route")}: #{reasons.join("; ")}."
        end

        #: () -> String?
        def lacking_rows
          report = @report
          return unless report

          routes = Routing::Ranking.new(report).pages
          names = routes.flat_map { |route| Routing::PathFiller.new(route, report).empty_models }.map(&:name).uniq
          "The pages of #{names.first(MOST_MODELS).join(", ")} could not be tried, for want of rows." if names.any?
        end

        #: (Array[Draft]) -> String
        def names_of(drafts)
          more = " and #{drafts.size - MOST_NAMES} more" if drafts.size > MOST_NAMES
          "#{drafts.first(MOST_NAMES).map(&:name).join(", ")}#{more}"
        end
      end
    end
  end
end
