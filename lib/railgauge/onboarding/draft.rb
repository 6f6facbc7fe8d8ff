# frozen_string_literal: true

module Railgauge
  module Onboarding
    # An action that `init` proposes, as lines of Ruby.
    class Draft < Value
      defaults weight: 1, problem: nil, calls_outside: false, records: {}, fallbacks: [], target: nil, room: nil,
        reached: [], looser: {}, session: nil
      LONGEST_NAME = 40 #: Integer
      STATUS = /\bgot (\d{3})\b/ #: Regexp
      PATH_OR_MESSAGE = %r{[/(]} #: Regexp
      EXCEPTION = /\(((?:[A-Z]\w*::)*[A-Z]\w*): / #: Regexp

      attr_reader :name #: String
      attr_reader :weight #: Integer
      attr_reader :lines #: Array[String]
      # By name, the Ruby of each `records` that its lines draw from.
      attr_reader :records #: Hash[String, String]
      # The lines that sign in for it, under the name that it gives to `user.as`. They go in the `sign_in` block.
      attr_reader :session #: Draft?
      # Other ways to write it. The first that works gives its lines and records, if its own fail.
      attr_reader :fallbacks #: Array[Draft]
      # Lines that allow more statuses than 2xx, by those statuses, the strictest first. The last are tried, and the
      # strictest that would have passed are kept.
      attr_reader :looser #: Hash[Array[Integer], Array[String]]
      # The controller's action, such as "posts#show", in which it must end or write for it to count as working.
      attr_reader :target #: String?
      # Only a guess has this. It is dropped if it fails, or if this many actions before it have worked.
      attr_reader :room #: Integer?
      # The controllers' actions that ran when it was tried.
      attr_reader :reached #: Array[String]
      # Why it failed when it was tried.
      attr_reader :problem #: String?
      # Whether it could not be tried to its end, for want of an answer to an outside call.
      attr_reader :calls_outside #: bool

      # The first, with the others to fall back on. Nil if there are none.
      #: (Array[Draft]) -> Draft?
      def self.first_of(drafts)
        ways = drafts.flat_map(&:ways).uniq { |way| [way.lines, way.records] }
        ways.first&.with(fallbacks: ways.drop(1))
      end

      # Names are made plain, and any that repeat get a number.
      #: (Array[Draft]) -> Array[Draft]
      def self.named_apart(drafts)
        taken = [] #: Array[String]
        drafts.map do |draft|
          name = free_name(plain_name(draft.name), taken)
          taken << name
          draft.with(name:)
        end
      end

      # One that can follow the colon of a symbol.
      #: (String) -> String
      def self.plain_name(text)
        words = text.scrub.downcase.gsub(/[^a-z0-9]+/, "_")
        name = words.gsub(/\A[_\d]+|_\z/, "")[0, LONGEST_NAME].to_s
        name.empty? ? "home" : name
      end

      #: (String, Array[String]) -> String
      def self.free_name(name, taken)
        return name unless taken.include?(name)

        number = 2
        number += 1 while taken.include?("#{name}_#{number}")
        "#{name}_#{number}"
      end
      private_class_method :plain_name, :free_name

      #: () -> bool
      def dropped? = !room.nil? && !problem.nil?

      # Its problem for a file, without the paths and messages, which may hold the values of a row.
      #: () -> String?
      def brief_problem
        text = problem
        status = text&.[](STATUS, 1)
        return text if text.nil? || !(status || (records.any? && text.match?(PATH_OR_MESSAGE)))

        return "the app answered #{status}, but not as expected" if status&.start_with?("2")

        [status ? "the app answered #{status}" : "it went wrong", text[EXCEPTION, 1]].compact.join(" with ")
      end

      #: () -> Draft
      def loosest = with(lines: looser.values.last || lines)

      #: (Array[Integer]) -> Draft
      def allowing(statuses)
        return self if statuses.all? { |status| status < 300 }

        with(lines: looser.find { |allowed, _| (statuses - allowed).empty? }&.last || lines)
      end

      # Itself and its fallbacks, each on its own.
      #: () -> Array[Draft]
      def ways = [with(fallbacks: []), *fallbacks]
    end
  end
end
