# frozen_string_literal: true

module Railgauge
  module Traffic
    # What a scenario's block is handed: requests, and randomness that is the same for every variant.
    class User
      # @rbs @visit: Visit
      # @rbs @seed: Integer
      # @rbs @random: Random?

      MOST_THINKING_SECONDS = 600 #: Integer

      # From 1.
      attr_reader :number #: Integer

      #: (Visit, Integer, Integer) -> void
      def initialize(visit, number, seed)
        @visit = visit
        @number = number
        @seed = seed
        @random = nil
      end

      #: (String, **untyped) -> Response
      def get(path, **options) = @visit.request("GET", path, options)

      #: (String, **untyped) -> Response
      def head(path, **options) = @visit.request("HEAD", path, options)

      #: (String, **untyped) -> Response
      def post(path, **options) = @visit.request("POST", path, options)

      #: (String, **untyped) -> Response
      def put(path, **options) = @visit.request("PUT", path, options)

      #: (String, **untyped) -> Response
      def patch(path, **options) = @visit.request("PATCH", path, options)

      #: (String, **untyped) -> Response
      def delete(path, **options) = @visit.request("DELETE", path, options)

      #: (?untyped) -> untyped
      def rand(limit = nil) = limit.nil? ? random.rand : random.rand(limit)

      #: (untyped) -> untyped
      def pick(items)
        choices = items.to_a
        raise InputError, "user.pick has nothing to pick from" if choices.empty?

        choices[random.rand(choices.size)]
      end

      #: (Integer) -> String
      def words(count) = Prose.words(count, random)

      #: () -> String
      def sentence = Prose.sentence(random)

      #: () -> String
      def paragraph = Prose.paragraph(random)

      # Lasts from action to action, for this user on this server alone.
      #: () -> Hash[untyped, untyped]
      def memory = @visit.memory

      #: (untyped) -> void
      def think(seconds)
        unless Array(seconds.is_a?(Range) ? [seconds.begin, seconds.end] : [seconds]).all? { |each| each.is_a?(Numeric) && each.between?(0, MOST_THINKING_SECONDS) }
          raise InputError, "user.think takes seconds from 0 to #{MOST_THINKING_SECONDS}, or a Range of them"
        end
        @visit.think(seconds.is_a?(Range) ? random.rand(seconds.begin.to_f..seconds.end.to_f).to_f : seconds.to_f)
      end

      # A value for `form:`: the file of that name, or the given content under that name.
      #: (String, ?content: String?, ?type: String?) -> Upload
      def file(name, content: nil, type: nil) = Upload.of(name, content || Upload.read(@visit.path_of(name)), type)

      #: () -> String
      def inspect = "the user"

      private

      # Seeding costs as much as parsing a response, so an action that needs no randomness does not pay for it.
      #: () -> Random
      def random = @random ||= Random.new(@seed)
    end
  end
end
