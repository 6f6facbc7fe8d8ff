# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      module Formats
        # Rails' own lines: "Started", "Processing by" and "Completed". What stands before them, such as a process's
        # number and a request's tags, tells which belong together.
        class RailsLines < Format
          MARK = /Started |Processing by |Completed / #: Regexp
          STARTED = /Started ([A-Z]+) "([^"]{1,2048})/ #: Regexp
          PROCESSING = /Processing by [\w:]+#\w+ as (\S{0,40})/ #: Regexp
          COMPLETED = /Completed (\d{3}) / #: Regexp
          # The parts of a prefix that change from line to line: dates, times, and the length of a syslog frame.
          CLOCK = /\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d(?:[.,]\d+)?|\A\d+ (?=<)/ #: Regexp
          MOST_OPEN = 500 #: Integer

          # A request whose end has not come yet.
          class Open
            attr_accessor :entry #: Entry
            # The hash of its prefix.
            attr_reader :owner #: Integer

            #: (Entry, Integer) -> void
            def initialize(entry, owner)
              @entry = entry
              @owner = owner
            end
          end

          # @rbs @waiting: Array[Open] -- for a controller
          # @rbs @running: Array[Open] -- in a controller
          # @rbs @shows_controllers: bool -- false for a log that was cut down to its "Started" lines

          #: () -> void
          def initialize
            @waiting = []
            @running = []
            @shows_controllers = false
          end

          # @rbs override
          def take_unfinished
            entries = @waiting.map { |open| given_up(open) } + @running.map(&:entry)
            [@waiting, @running].each(&:clear)
            entries
          end

          private

          # @rbs override
          def mark = MARK

          # @rbs override
          def entry_in(line)
            if (match = STARTED.match(line))
              start(match)
            elsif (match = PROCESSING.match(line))
              process(match)
            elsif (match = COMPLETED.match(line))
              complete(match)
            end
          end

          # A request that no controller gets has no other line, so the oldest must make room.
          #: (MatchData) -> Entry?
          def start(match)
            entry = Entry.of(verb: match[1], target: match[2])
            @waiting << Open.new(entry, owner_of(match)) if entry
            oldest = @waiting.shift if @waiting.size > MOST_OPEN
            given_up(oldest) if oldest
          end

          #: (MatchData) -> Entry?
          def process(match)
            @shows_controllers = true
            open = take_latest(@waiting, owner_of(match))
            return unless open

            rival = @running.last&.owner == open.owner
            open.entry = open.entry.with(format: match[1].to_s.downcase, guessed: rival)
            @running << open
            @running.shift&.entry if @running.size > MOST_OPEN
          end

          #: (MatchData) -> Entry?
          def complete(match) = take_latest(@running, owner_of(match))&.entry&.with(status: match[1].to_i)

          # Taking the oldest would stay one behind for ever after a request that never ended.
          #: (Array[Open], Integer) -> Open?
          def take_latest(opens, owner)
            index = opens.rindex { |open| open.owner == owner }
            opens.delete_at(index) if index
          end

          #: (Open) -> Entry
          def given_up(open) = open.entry.with(routed: !@shows_controllers)

          #: (MatchData) -> Integer
          def owner_of(match) = match.pre_match.gsub(CLOCK, "").hash
        end
      end
    end
  end
end
