# frozen_string_literal: true

module Railgauge
  module Config
    # The rules for names of experiments, workloads and variants, which end up in file names and table headings.
    module Name
      MAX_LENGTH = 64 #: Integer
      FORBIDDEN = %r{[\p{Cc}\u2028\u2029/]+} #: Regexp
      EMPTY = /\A(?:[[:space:]]*|\.\.?)\z/ #: Regexp

      #: (String, Location) -> String
      def self.check(text, at)
        return text unless text.size > MAX_LENGTH || text.match?(FORBIDDEN) || text.match?(EMPTY)

        raise InputError.new("#{Wording.quote(text)} cannot be a name", at:,
          hint: "a name has 1 to #{MAX_LENGTH} characters, no `/` and no control characters, and is not `.` or `..`")
      end

      # The name, with a number after it if it is taken.
      #: (String, Array[String]) -> String
      def self.free(name, taken)
        return name unless taken.include?(name)

        numbered = (2..taken.size + 1).map { |number| "#{name} (#{number})" }
        numbered.difference(taken).fetch(0)
      end

      # A valid name that resembles any text.
      #: (String, ?length: Integer) -> String
      def self.from(text, length: MAX_LENGTH)
        allowed = text.scrub("_").gsub(FORBIDDEN, "_")
        name = allowed[0, length].to_s.strip
        name.match?(EMPTY) ? "unnamed" : name
      end
    end
  end
end
