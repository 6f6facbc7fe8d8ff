# frozen_string_literal: true

require "timeout"

module Railgauge
  module Config
    module Patterns
      # Reads `ignore`, into regular expressions or just Workload::IGNORE_ALL.
      module IgnoreReader
        MAX_ENTRIES = 100 #: Integer
        # A sound pattern needs microseconds for a text of this length, and one that backtracks for ever needs years.
        TRIAL_LENGTH = 64 #: Integer
        MOST_SECONDS = 1.0 #: Float
        TRIAL_UNITS = ["a", "A", "1", " ", "a ", "a,", "1."].freeze #: Array[String]

        # `all` makes every other entry needless.
        #: (Array[String]) -> Array[String]
        def self.joined(entries) = entries.include?(Workload::IGNORE_ALL) ? [Workload::IGNORE_ALL] : entries.uniq

        #: (Field, ?most_seconds: Float) -> Array[String]
        def self.read(field, most_seconds: MOST_SECONDS)
          items = field.list
          if items.size > MAX_ENTRIES
            field.refuse("ignore has #{items.size} entries, and the most is #{MAX_ENTRIES}", hint: "join some with `|`")
          end
          joined(items.map { |item| entry(item, most_seconds) })
        end

        #: (Field, Float) -> String
        def self.entry(field, most_seconds)
          return Workload::IGNORE_ALL if field.word == Workload::IGNORE_ALL

          if Field::BOOLEANS.key?(field.word)
            field.expected("a regular expression or `all`", hint: "write `(#{field.text})` to ignore that very word")
          end
          refuse_slow(field, Regexp.new(field.text), most_seconds)
          field.text
        rescue RegexpError => error
          problem = error.message.sub(%r{: /.*}m, "")
          field.refuse("#{Wording.quote(field.text)} is not a regular expression: #{problem}",
            hint: %q(write it in single quotes, like `'data-build="\w+"'`))
        end

        #: (Field, Regexp, Float) -> void
        def self.refuse_slow(field, pattern, most_seconds)
          opening = pattern.source[/\A[^\\(\[.^$*+?{|]*/].to_s
          units = TRIAL_UNITS | pattern.source.scan(/[[:alnum:]]/).map(&:to_s).uniq.first(TRIAL_LENGTH)
          Timeout.timeout(most_seconds) { units.each { |unit| pattern.match?("#{opening}#{unit * TRIAL_LENGTH}\0") } }
        rescue Timeout::Error
          field.refuse("the pattern #{Wording.quote(field.text)} is too slow: it can take for ever on a short line",
            hint: "put no repeat inside another, as in `(a+)+`")
        end
        private_class_method :entry, :refuse_slow
      end
    end
  end
end
