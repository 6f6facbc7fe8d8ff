# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # A play as an action for the scenario, with the ways to get its CSRF token.
      class PlayText
        READ_WEIGHT = 3 #: Integer
        VISITOR = "visitor" #: String
        NO_SIGN_IN = "its test was signed in, and neither a test nor a page of the app shows how to sign in" #: String

        # @rbs @play: Play
        # @rbs @request: Request
        # @rbs @names: Names
        # @rbs @text: RequestText
        # @rbs @session: Draft?

        #: (Play, Accounts, SignIn) -> void
        def initialize(play, accounts, sign_in)
          @play = play
          @request = play.request
          @names = Names.new(accounts, @request.account)
          @text = RequestText.new(@request, @names)
          @session = @request.account&.then { |label| sign_in.draft(label, token: token?) if signs_in? }
        end

        #: () -> Draft
        def draft
          pages = token_pages
          requests = @play.undo ? paired_lines : @text.lines
          readings = pages.map { |page| "user.get #{page}, status: 200..399 # For its CSRF token" if page }
          ways = readings.map { |reading| way([reading].compact + requests) }
          ways.fetch(0).with(fallbacks: ways.drop(1))
        end

        private

        #: () -> bool
        def token? = @request.parts("token").any?

        #: () -> bool
        def signs_in? = token? || (!@request.account.nil? && !@request.own_token?)

        #: (Array[String]) -> Draft
        def way(requests)
          session = @session
          mark = RequestText::MARK_LINE if @play.requests.any? { |request| request.parts("unique", "prose").any? }
          lines = ["# From #{places}", "user.as :#{session&.name || VISITOR}", mark].compact + requests
          records = @names.records.merge(session&.records || {})
          Draft.new(
            name:, weight: @request.read? ? READ_WEIGHT : 1, lines:, records:, session:, target: @request.target,
            problem: (NO_SIGN_IN if signs_in? && !session)
          )
        end

        #: () -> String
        def places = @play.requests.map { |request| Reports::Text.safe(request.place) }.uniq.join(" and ")

        #: () -> String
        def name
          format = @request.media_type[%r{/(?!html|plain)([a-z]+)(\+|\z)}, 1] if @request.read?
          [@request.controller, @play.requests.map(&:action).join("_and_"), format].compact.join("_")
        end

        # Ruby for the paths of the pages that may have the token, best first. Nil is none: signing in ends with a page.
        #: () -> Array[String?]
        def token_pages
          return [nil] if @request.read? || token? || @request.own_token?

          form_page = @request.form_suffix&.then { |suffix| @text.path(suffix) }
          pages = [form_page, ("File.dirname(#{@text.path})" if @request.parts("row").any?), '"/"'].compact
          (@session || @request.json) ? [nil, *pages] : [*pages, nil]
        end

        #: () -> Array[String]
        def paired_lines
          undo = RequestText.new(@play.requests.fetch(-1), @names)
          part = @play.made_part
          first = part ? [*@text.lines(assign: "made"), *finding_lines(part, undo)] : @text.lines
          @names.replace(counterparts: @play.counterparts, variables: part ? {part.label => "id"} : {})
          first + undo.lines
        end

        #: (Part, RequestText) -> Array[String]
        def finding_lines(part, undo)
          place = @play.made&.places&.[](part.column)
          return ["id = made.location.split(%r{[/?#]})[#{place.segment}]"] if place&.segment
          return ["id = made.json.dig(#{place.keys.map(&:dump).join(", ")})"] if place

          shown = ", contains: #{RequestText::MARK}" if @request.parts("prose").any?
          page = @request.redirect? ? "user.get(made.location#{shown})" : "made"
          ["id = #{page}.find_all(#{undo.link_pattern(part)}).max_by(&:to_i)"]
        end
      end
    end
  end
end
