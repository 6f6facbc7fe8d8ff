# frozen_string_literal: true

module Railgauge
  module Audit
    # Compares the same actions at two sizes of the data, which took turns.
    class Growth
      # A lead grows if it costs so many times as much.
      LEAST_FACTOR = 2.0 #: Float

      # @rbs @small: Evidence
      # @rbs @large: Evidence

      #: (Evidence, Evidence) -> void
      def initialize(small, large)
        @small = small
        @large = large
      end

      # Those that grow, the costliest first.
      #: () -> Array[ActionGrowth]
      def actions
        labels = [@small, @large].map { |size| size.survey.requests.map(&:label) }.reduce(:&).to_a
        all = labels.map { |label| growth_of(label, @large.action_names.fetch(label)) }
        all.select { |growth| growth.growing.any? }.sort_by { |growth| -growth.seconds }
      end

      # Those of the large size, with the ones marked that grow. A profile was taken at that size alone, so only what
      # the survey has timed can be told to grow.
      #: (Array[Lead]) -> Array[Lead]
      def marked(leads)
        earlier = surveyed_seconds(@small)
        later = surveyed_seconds(@large)
        leads.map do |lead|
          seconds = later[lead.identity]
          lead.with(grows: !seconds.nil? && seconds >= earlier.fetch(lead.identity, 0.0) * LEAST_FACTOR)
        end
      end

      private

      #: (Evidence) -> Hash[[String, String?, String?], Float]
      def surveyed_seconds(size)
        timed = Leads.of(size.without_profile).select { |lead| lead.seconds.positive? }
        timed.to_h { |lead| [lead.identity, lead.seconds] }
      end

      #: (String, String) -> ActionGrowth
      def growth_of(label, action)
        small = figures_of(@small, label)
        large = figures_of(@large, label)
        added = (large.fetch(:time) - small.fetch(:time)) * seconds_of(@large, label).size
        seconds = @large.per_action([added, 0.0].max.to_f)
        query = culprit(label, added)
        ActionGrowth.new(action:, small:, large:, seconds:, query:, query_grows: query_grows?(label))
      end

      # The time is a median, so that one GC does not count as growth.
      #: (Evidence, String) -> Hash[Symbol, Float]
      def figures_of(size, label)
        seconds = seconds_of(size, label)
        {
          queries: queries_of(size, label).sum(&:times).fdiv(seconds.size),
          time: Stats::Descriptive.median(seconds),
          bytes: requests_of(size, label).sum(&:bytes).fdiv(seconds.size)
        }
      end

      #: (String) -> bool
      def query_grows?(label)
        earlier = usual_query_seconds(@small, label)
        later = usual_query_seconds(@large, label)
        later.any? { |identity, seconds| ActionGrowth.grows?(:time, from: earlier.fetch(identity, 0.0), to: seconds) }
      end

      # For each request.
      #: (Evidence, String) -> Hash[Profiles::Surveyed::Query::identity, Float]
      def usual_query_seconds(size, label)
        requests = seconds_of(size, label).size
        by_identity = queries_of(size, label).group_by(&:identity)
        by_identity.transform_values { |queries| queries.sum(0.0, &:usual_seconds) / requests }
      end

      #: (String, Float) -> Profiles::Surveyed::Query?
      def culprit(label, added_seconds)
        earlier = queries_of(@small, label).to_h { |query| [query.identity, query.seconds] }
        gains = queries_of(@large, label).select(&:file).to_h do |query|
          [query, query.seconds - earlier.fetch(query.identity, 0.0)]
        end
        query, seconds = gains.max_by { |_query, gain| gain }
        query if seconds.to_f > added_seconds / 10
      end

      #: (Evidence, String) -> Array[Profiles::Surveyed::Requests]
      def requests_of(size, label) = size.survey.requests.select { |requests| requests.label == label }

      #: (Evidence, String) -> Array[Float]
      def seconds_of(size, label) = requests_of(size, label).flat_map(&:seconds)

      #: (Evidence, String) -> Array[Profiles::Surveyed::Query]
      def queries_of(size, label) = size.survey.queries.select { |query| query.label == label }
    end
  end
end
