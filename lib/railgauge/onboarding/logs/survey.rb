# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Logs
      # Reads logs into counts and a sample of their usable requests. Of long logs it parses evenly spaced stretches,
      # each of which stands for those that were passed over.
      class Survey
        # About as many requests and bytes are parsed.
        MOST_REQUESTS = 200_000 #: Integer
        MOST_BYTES = 256 * 1024 * 1024 #: Integer
        PROGRESS_SECONDS = 5.0 #: Float

        attr_reader :omissions #: Omissions
        # Of all requests, of the usable ones, and of those whose status was guessed. Estimates, unless all was parsed.
        attr_reader :total #: Integer
        attr_reader :usable #: Integer
        attr_reader :guessed #: Integer
        # By a file's path, how many usable requests it gave.
        attr_reader :usable_by_path #: Hash[String, Integer]

        # @rbs @files: Array[LogFile]
        # @rbs @notify: notify
        # @rbs @most_requests: Integer
        # @rbs @sample: Sample
        # @rbs @stored_bytes: Integer -- on the disk, of the files that are done
        # @rbs @text_bytes: Integer
        # @rbs @parsed_bytes: Integer
        # @rbs @told_at: Float

        #: (Array[LogFile], notify: notify, ?most_requests: Integer) -> void
        def initialize(files, notify:, most_requests: MOST_REQUESTS)
          @files = files
          @notify = notify
          @most_requests = most_requests
          @sample = Sample.new(Seed.new(number: 1).random("log sample"))
          @omissions = Omissions.new
          @usable_by_path = {}
          @total = @usable = @guessed = @stored_bytes = @text_bytes = @parsed_bytes = 0
          @told_at = System::Clock.now
        end

        #: () -> Survey
        def call
          @files.each do |file|
            earlier = usable
            read(file)
            @stored_bytes += file.size
            usable_by_path[file.path] = usable - earlier
          end
          self
        end

        #: () -> Array[Request]
        def requests = @sample.requests

        #: () -> Float
        def parsed_share = @parsed_bytes.fdiv([@text_bytes, 1].max)

        private

        # What a stretch holds is counted once it is known how many stretches it stands for.
        #: (LogFile) -> void
        def read(file)
          parser = Parser.new
          entries = [] #: Array[Entry]
          weight = stride = 0
          file.each_stretch do |text, position|
            @text_bytes += text.bytesize
            if weight == stride
              count(entries, weight:)
              entries = parse(text, parser)
              weight = 0
              stride = stride_at(position, entries.size)
              entries += parser.take_unfinished if stride > 1
            end
            weight += 1
            tell_progress(position)
          end
          count(entries + parser.take_unfinished, weight:)
        end

        #: (String, Parser) -> Array[Entry]
        def parse(text, parser)
          @parsed_bytes += text.bytesize
          parser.read(text)
        end

        # By what the logs would hold if they went on as they have begun.
        #: (Integer, Integer) -> Integer
        def stride_at(position, uncounted)
          excess = [(total + uncounted).fdiv(@most_requests), @text_bytes.fdiv(MOST_BYTES)].max.to_f
          [(excess / share_at(position)).round, 1].max
        end

        #: (Integer) -> Float
        def share_at(position) = [@stored_bytes + position, 1].max.fdiv([@files.sum(&:size), 1].max)

        #: (Array[Entry], weight: Integer) -> void
        def count(entries, weight:)
          entries.each do |entry|
            @total += weight
            @guessed += weight if entry.guessed
            reason = entry.omission
            next omissions.add(reason, weight.to_f) if reason

            @usable += weight
            @sample.add(entry, weight:)
          end
        end

        #: (Integer) -> void
        def tell_progress(position)
          return if System::Clock.now - @told_at < PROGRESS_SECONDS

          @told_at = System::Clock.now
          @notify.call("Reading the log: #{Reports::Numbers.whole_percent(share_at(position).clamp(0.0, 1.0))}")
        end
      end
    end
  end
end
