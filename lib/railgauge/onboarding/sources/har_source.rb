# frozen_string_literal: true

require "json"

module Railgauge
  module Onboarding
    module Sources
      # Proposes a sign-in and actions from a browser's recording in a HAR file.
      class HarSource < Source
        MOST_BYTES = 200 * 1024 * 1024 #: Integer
        MOST_ACTIONS = 200 #: Integer
        SIGN_OUT = %r{(log|sign)[_-]?(out|off)|/session\z}i #: Regexp

        # Nil if the recording began signed in, or never did.
        attr_reader :sign_in #: Array[String]?
        attr_reader :actions #: Array[Draft]
        # The secret fields and requests, by name.
        attr_reader :left_out #: Array[String]

        # @rbs @file: String

        #: (Array[String], outline: Outline, notify: notify) -> HarSource
        def self.given(files, outline:, notify:)
          recording = new(files.fetch(0))
          names = recording.left_out
          notify.call("Secrets left out of the recording: #{names.join(", ")}") if names.any?
          recording
        end

        #: (String) -> void
        def initialize(file)
          super()
          @file = file
          with_secret_paths, requests = requests_to_app(read_entries).partition(&:secret_path?)
          @left_out = requests.flat_map(&:left_out).uniq
          @left_out << "every request with a secret in its path" if with_secret_paths.any?
          signing_in = requests.take(sign_in_length(requests))
          # The form's page goes with it, for its token.
          @sign_in = signing_in.empty? ? nil : signing_in.last(2).map(&:line)
          @actions = drafts_of(requests.drop(signing_in.size))
          check_action_count
        rescue KeyError, TypeError, NoMethodError, ArgumentError
          refuse("it is not laid out as a HAR file")
        end

        private

        # In the order that they began.
        #: () -> Array[Har::Entry]
        def read_entries
          refuse("there is no such file", "check the path") unless File.file?(@file)
          text = System::TextFile.read(@file, most_bytes: MOST_BYTES) do
            refuse("it is over 200 MB", "save it without content")
          end
          entries = JSON.parse(text).fetch("log").fetch("entries").map { |entry| Har::Entry.from_json(entry) }
          entries.sort_by.with_index { |entry, index| [entry.started_at, index] }
        rescue JSON::ParserError
          refuse("it is not JSON, or is cut short")
        end

        # The app is the host that served the most pages, or if there are none, the most requests.
        #: (Array[Har::Entry]) -> Array[Har::Request]
        def requests_to_app(entries)
          secrets = System::Masking::Known.secrets.with(entries.flat_map(&:tokens))
          requests = entries.map { |entry| Har::Request.new(entry, secrets) }.select(&:work?)
          pages = requests.select(&:page?)
          counts_by_origin = (pages.any? ? pages : requests).map(&:origin).tally
          app_origin = counts_by_origin.keys.max_by { |origin| counts_by_origin.fetch(origin) }
          requests.select { |request| request.origin == app_origin }
        end

        # How many requests it took to send the first password.
        #: (Array[Har::Request]) -> Integer
        def sign_in_length(requests)
          index = requests.index { |request| request.write? && request.password? }
          index ? index + 1 : 0
        end

        # Visits that are alike become one action, and their count its weight.
        #: (Array[Har::Request]) -> Array[Draft]
        def drafts_of(requests)
          kept = requests.reject { |request| request.path.match?(SIGN_OUT) }
          visits = kept.slice_when { |previous, request| begins_visit?(request, previous:) }
          visits.group_by { |visit| visit.map(&:line) }.map do |lines, like_visits|
            Draft.new(name: name_of(like_visits.fetch(0)), weight: like_visits.size, lines:)
          end
        end

        # A write goes with the page before it, which has its token, and with the page that it redirects to. A page also
        # keeps the first read that is no page, such as the data that it fetches.
        #: (Har::Request, previous: Har::Request) -> bool
        def begins_visit?(request, previous:)
          return false if request.write?

          request.page? ? !previous.redirect? : !previous.page?
        end

        #: (Array[Har::Request]) -> String
        def name_of(visit)
          main = visit.find(&:write?) || visit.fetch(0)
          resource = main.path.gsub(%r{/\d+}, "")
          main.write? ? "#{main.verb} #{resource}" : resource
        end

        #: () -> void
        def check_action_count
          if actions.empty?
            refuse("it has no request to an app, but for assets and signing in",
              "record while you use the app, with the log preserved")
          elsif actions.size > MOST_ACTIONS
            refuse("it has more than #{MOST_ACTIONS} different actions", "record a shorter visit")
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
