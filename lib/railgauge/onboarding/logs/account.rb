# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # Says how much of the logs the scenario stands for, and what became of the rest.
      class Account
        # Below this, chance alone can move a weight by more than two points.
        FEW_REQUESTS = 2500 #: Integer
        MOST_GUESSED = 0.05 #: Float

        # @rbs @survey: Survey
        # @rbs @omissions: Omissions

        #: (Survey) -> void
        def initialize(survey)
          @survey = survey
          @omissions = Omissions.new
          @omissions.add_all(survey.omissions)
        end

        # The count is of requests in the survey's sample.
        #: (Symbol, String?, Integer) -> void
        def leave_out(reason, name, count)
          @omissions.add(reason, count * @survey.usable.fdiv(@survey.requests.size), name:) if count.positive?
        end

        #: () -> Array[String]
        def paragraphs
          return [] if @survey.total.zero?

          lines = @omissions.lines(of: @survey.total.to_f)
          ["#{headline}#{" It leaves out:" if lines.any?}", *lines.map { |line| "- #{line}" }, too_few, overlap].compact
        end

        private

        #: () -> Float
        def used = [@survey.total - @omissions.sum, 0.0].max

        #: () -> String
        def headline
          share = Omissions.percent(used.round.fdiv(@survey.total))
          "The scenario stands for #{share} of the log's #{size}."
        end

        #: () -> String
        def size
          return Reports::Numbers.count(@survey.total, "request") if @survey.parsed_share >= 1

          "requests, which are about #{Reports::Numbers.grouped(@survey.total.round(-2).to_i)}. " \
            "An evenly spread #{Omissions.percent(@survey.parsed_share)} of the log was parsed"
        end

        #: () -> String?
        def too_few
          "So few requests give only rough weights. Give a longer log if you can." if used.between?(1, FEW_REQUESTS)
        end

        #: () -> String?
        def overlap
          share = @survey.guessed.fdiv(@survey.total)
          return if share <= MOST_GUESSED

          "#{Omissions.percent(share)} of the requests began while another ran, with no tag to tell their lines " \
            "apart, so some have another's status. `config.log_tags = [:request_id]` mends that."
        end
      end
    end
  end
end
