# frozen_string_literal: true

require "json"

module Railgauge
  module Onboarding
    module Sources
      # Proposes a sign-in and actions from a browser's recording in a HAR file.
      class HarSource
        MAX_BYTES = 200 * 1024 * 1024 #: Integer
        MOST_ACTIONS = 200 #: Integer
        SIGN_OUT = %r{(log|sign)[_-]?(out|off)|/session\z}i #: Regexp
        UTF16_MARKS = ["\xFF\xFE".b, "\xFE\xFF".b].freeze #: Array[String]

        # Nil if the recording began signed in, or never did.
        attr_reader :sign_in #: Array[String]?
        attr_reader :actions #: Array[Draft]

        # @rbs @file: String

        #: (String) -> void
        def initialize(file)
          @file = file
          requests = own(entries.map { |entry| RecordedRequest.new(entry) }.select(&:work?))
          signing = requests.index { |request| !request.read? && request.password? }
          @sign_in = signing && requests[[signing - 1, 0].max..signing].to_a.map(&:line)
          @actions = drafts(requests.drop(signing ? signing + 1 : 0).reject { |request| request.path.match?(SIGN_OUT) })
          refuse("it has no request to an app, but for assets and signing in", "record while you use the app, with the log preserved") if actions.empty?
          refuse("it has more than #{MOST_ACTIONS} different actions", "record a shorter visit") if actions.size > MOST_ACTIONS
        rescue KeyError, TypeError, NoMethodError, ArgumentError
          refuse("it is not laid out as a HAR file")
        end

        private

        #: () -> Array[Hash[String, untyped]]
        def entries
          refuse("there is no such file", "check the path") unless File.file?(@file)
          refuse("it is over 200 MB", "save it without content") if File.size(@file) > MAX_BYTES
          bytes = File.binread(@file)
          text = bytes.start_with?(*UTF16_MARKS) ? bytes.encode("UTF-8", "UTF-16", invalid: :replace) : bytes.force_encoding("UTF-8").scrub
          JSON.parse(text.delete_prefix("\uFEFF")).fetch("log").fetch("entries").sort_by.with_index { |entry, index| [entry["startedDateTime"].to_s, index] }
        rescue JSON::ParserError
          refuse("it is not JSON, or is cut short")
        end

        # The app is the host that served the most pages.
        #: (Array[RecordedRequest]) -> Array[RecordedRequest]
        def own(requests)
          origin, = (requests.any?(&:page?) ? requests.select(&:page?) : requests).map(&:origin).tally.max_by { |_, count| count }
          requests.select { |request| request.origin == origin }
        end

        # A write goes with the page before it, which has its token, and with the page that it redirects to.
        #: (Array[RecordedRequest]) -> Array[Draft]
        def drafts(requests)
          groups = requests.slice_when { |before, after| after.read? && after.page? && !before.redirect? || (after.read? && !before.page? && !after.page?) }
          groups.group_by { |group| group.map(&:line) }.map do |lines, alike|
            main = alike.fetch(0).find { |request| !request.read? } || alike.fetch(0).fetch(0)
            Draft.new(name: "#{main.verb unless main.read?} #{main.path.gsub(%r{/\d+}, "")}", weight: alike.size, lines:)
          end
        end

        #: (String, ?String) -> bot
        def refuse(problem, hint = "save it from the Network tab of the browser's developer tools")
          raise InputError.new("cannot use this recording: #{problem}", at: Location.new(file: @file), hint:)
        end
      end
    end
  end
end
