# frozen_string_literal: true

require "json"

module Railgauge
  module Onboarding
    module Sources
      # Proposes a sign-in and actions from a browser's recording in a HAR file.
      class HarSource < Source
        MOST_BYTES = 200 * 1024 * 1024 #: Integer
        MOST_ACTIONS = 200 #: Integer
        MOST_NAMES = 5 #: Integer
        # For a password that signs nobody in, such as a new user's.
        OTHER_PASSWORD = "Railgauge-sample-1" #: String

        # Nil if the recording began signed in, or never did.
        attr_reader :sign_in #: Array[String]?
        attr_reader :actions #: Array[Draft]
        # The secret fields and requests, by name.
        attr_reader :left_out #: Array[String]

        # @rbs @file: String
        # @rbs @dropped: Hash[String, Array[String]] -- the requests or hosts that are left out, by reason
        # @rbs @with_passwords: Array[String] -- the requests of actions that sent one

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
          @dropped = {}
          with_secret_paths, requests = requests_to_app(read_entries).partition(&:secret_path?)
          session = Har::Session.new(without_failed(requests))
          @left_out = (session.sign_in + session.work).flat_map(&:left_out).uniq
          @left_out << "every request with a secret in its path" if with_secret_paths.any?
          @dropped["as signing out, or in again"] = session.dropped.map(&:label)
          @with_passwords = session.work.select(&:password?).map(&:label)
          @sign_in = session.sign_in.empty? ? nil : session.sign_in.map(&:line)
          @actions = drafts_of(session.work)
          check_action_count
        rescue KeyError, TypeError, NoMethodError, ArgumentError
          refuse("it is not laid out as a HAR file")
        end

        # @rbs override
        def remarks
          dropped = @dropped.select { |_reason, names| names.any? }
          lines = dropped.map { |reason, names| "Left out of the recording #{reason}: #{listed(names)}." }
          return lines if @with_passwords.empty?

          [*lines, "Not taken for a sign-in, and kept with a made-up password: #{listed(@with_passwords)}."]
        end

        private

        #: (Array[String]) -> String
        def listed(repeating)
          names = repeating.uniq
          more = " and #{names.size - MOST_NAMES} more" if names.size > MOST_NAMES
          "#{names.first(MOST_NAMES).join(", ")}#{more}"
        end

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

        #: (Array[Har::Entry]) -> Array[Har::Request]
        def requests_to_app(entries)
          secrets = System::Masking::Known.secrets.with(entries.flat_map(&:tokens))
          requests = entries.map { |entry| Har::Request.new(entry, secrets) }
          app_origin = origin_of_app(requests.select(&:work?).reject(&:failed?))
          own, foreign = requests.partition { |request| request.origin == app_origin }
          work, assets = own.partition(&:work?)
          @dropped["as other hosts"] = foreign.select(&:work?).map(&:origin)
          @dropped["as assets"] = [Reports::Numbers.count(assets.size, "request")] if assets.any?
          work
        end

        # The app is the host that served the most pages, or if there are none, the most requests.
        #: (Array[Har::Request]) -> String?
        def origin_of_app(requests)
          pages = requests.select(&:page?)
          counts = (pages.any? ? pages : requests).map(&:origin).tally
          counts.keys.max_by { |origin| counts.fetch(origin) }
        end

        #: (Array[Har::Request]) -> Array[Har::Request]
        def without_failed(requests)
          failed, served = requests.partition(&:failed?)
          @dropped["as failed"] = failed.map(&:label)
          served
        end

        # Visits that are alike become one action, and their count its weight.
        #: (Array[Har::Request]) -> Array[Draft]
        def drafts_of(requests)
          visits = requests.slice_when { |previous, request| begins_visit?(request, previous:) }
          visits.group_by { |visit| visit.map { |request| line_of(request) } }.map do |lines, like_visits|
            Draft.new(name: name_of(like_visits.fetch(0)), weight: like_visits.size, lines:)
          end
        end

        #: (Har::Request) -> String
        def line_of(request) = request.line.gsub(Har::Fields::PASSWORD_CODE, OTHER_PASSWORD.dump)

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
