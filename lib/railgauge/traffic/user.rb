# frozen_string_literal: true

module Railgauge
  module Traffic
    # What a scenario's block is handed: requests, and randomness that is the same for every variant.
    # docs/scenarios.md promises these methods to users.
    class User
      MOST_THINKING_SECONDS = 600 #: Integer

      # @rbs @visit: Visit
      # @rbs @seed: Integer
      # @rbs @random: Random?

      #: (Visit, Integer) -> void
      def initialize(visit, seed)
        @visit = visit
        @seed = seed
      end

      # From 1.
      #: () -> Integer
      def number = @visit.user_number

      #: (String, **Request::argument) -> Response
      def get(path, **options) = @visit.request("GET", path, options)

      #: (String, **Request::argument) -> Response
      def head(path, **options) = @visit.request("HEAD", path, options)

      #: (String, **Request::argument) -> Response
      def post(path, **options) = @visit.request("POST", path, options)

      #: (String, **Request::argument) -> Response
      def put(path, **options) = @visit.request("PUT", path, options)

      #: (String, **Request::argument) -> Response
      def patch(path, **options) = @visit.request("PATCH", path, options)

      #: (String, **Request::argument) -> Response
      def delete(path, **options) = @visit.request("DELETE", path, options)

      # Takes whatever Random#rand does.
      #: (?untyped) -> Numeric
      def rand(limit = nil) = limit.nil? ? random.rand : random.rand(limit)

      #: [T] (_ToA[T]) -> T
      def pick(items)
        choices = items.to_a
        raise InputError, "user.pick has nothing to pick from" if choices.empty?

        choices[random.rand(choices.size)]
      end

      # One element of a list that the scenario declares with `records`.
      #: (String | Symbol, ?skew: Request::argument) -> Records::List::element
      def record(name, skew: nil) = @visit.list(name.to_s).draw(number, random, skew)

      # Until the block ends, requests carry the cookies of this user's session of that name, which starts signed out.
      #: (?Request::argument) -> void
      def as(name = nil)
        raise InputError, "user.as takes a name, such as :admin" unless name.is_a?(Symbol) || name.is_a?(String)

        @visit.use_session(name.to_s)
      end

      # For all later requests of this user, in the present session.
      #: (Request::argument) -> void
      def headers(fields) = @visit.add_headers(fields)

      #: (Integer) -> String
      def words(count) = Prose.words(count, random)

      #: () -> String
      def sentence = Prose.sentence(random)

      #: () -> String
      def paragraph = Prose.paragraph(random)

      # Lasts from action to action, for this user on this server alone.
      #: () -> Hash[Object, Object]
      def memory = @visit.memory

      #: (Integer | Float | Range[Integer | Float]) -> void
      def think(seconds)
        return @visit.think(check_pause(seconds)) unless seconds.is_a?(Range)

        shortest = check_pause(seconds.begin)
        longest = check_pause(seconds.end)
        @visit.think(random.rand(shortest..longest))
      end

      # A value for `form:`: the file of that name, or the given content under that name.
      #: (String, ?content: String?, ?type: String?) -> Upload
      def file(name, content: nil, type: nil)
        content ||= Upload.read(@visit.path_of(name))
        Upload.of(name, content:, type:)
      end

      #: () -> String
      def inspect = "the user"

      private

      # Seeding costs as much as parsing a response, so an action that needs no randomness does not pay for it.
      #: () -> Random
      def random = @random ||= Random.new(@seed)

      #: (Integer | Float | nil) -> Float
      def check_pause(seconds)
        return seconds.to_f if seconds.is_a?(Numeric) && seconds.between?(0, MOST_THINKING_SECONDS)

        raise InputError, "user.think takes seconds from 0 to #{MOST_THINKING_SECONDS}, or a Range of them"
      end
    end
  end
end
