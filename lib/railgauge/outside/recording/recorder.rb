# frozen_string_literal: true

module Railgauge
  module Outside
    module Recording
      # Answers the calls of `record`. It sends each distinct one to its service once, and learns from the calls that
      # the same lines make in other plays which of their values vary.
      class Recorder
        MOST_CALLS = 500 #: Integer
        MOST_WRITES = 50 #: Integer
        # Of reads that differ only in ids or in values that vary. Later ones get the answer of the nearest.
        MOST_ALIKE = 10 #: Integer

        # An answer, and where and when it was used.
        class Use < Value
          attr_reader :site #: String
          attr_reader :play #: Integer?
          attr_reader :index #: Integer
        end

        # Oldest first.
        attr_reader :sent #: Array[Sent]
        # With their secrets.
        attr_reader :answers #: Array[Answer]
        # The calls that were not sent, each with the reason as its problem.
        attr_reader :withheld #: Array[Sent]
        # The scenario's own answers come first, and their calls are not sent.
        attr_writer :written #: Answers

        # @rbs @before_sending: ^(Call) -> void
        # @rbs @uses: Array[Use]
        # @rbs @scene: String
        # @rbs @play: Integer?
        # @rbs @lock: Thread::Mutex

        #: () { (Call) -> void } -> void
        def initialize(&before_sending)
          @written = Answers.new
          @before_sending = before_sending
          @sent, @answers, @withheld, @uses = [], [], [], []
          @scene = ""
          @play = nil
          @lock = Mutex.new
        end

        # Says whose calls come next, such as a variant's for one action. With no play, as in a set-up, each call counts
        # as one of another play.
        #: (String, play: Integer?) -> void
        def expect(scene, play:)
          @lock.synchronize { @scene, @play = scene, play }
        end

        # The probe tells the app's lines as it connects.
        #: () -> bool
        def keeps_connections? = false

        # The app is not kept waiting again for a reply that has taken its time already. A host that `allow` opens is
        # not recorded, and is reached as in a run.
        #: (Call, Wire::Caller) -> (Reply | Unanswered)
        def reply_to(call, caller)
          return Replayer.new(@written).reply_to(call, caller) if caller.open

          reply = @written.find(call)&.reply || recorded_reply(call, caller)
          reply ? reply.with(seconds: 0.0, connecting_seconds: 0.0) : Unanswered.of(call, Answers.new)
        end

        private

        #: (Call, Wire::Caller) -> Reply?
        def recorded_reply(call, caller) = @lock.synchronize { find_or_send(call, caller) }

        #: (Call, Wire::Caller) -> Reply?
        def find_or_send(call, caller)
          site = "#{@scene}\n#{caller.site}"
          pattern = Generality.pattern_of(call)
          index = call.read? ? answer_read(call, caller, pattern, site) : answer_write(call, caller, pattern, site)
          return unless index

          @uses |= [Use.new(site:, play: @play, index:)]
          answers.fetch(index).reply
        end

        # These two give the place of the answer, if there is one.
        #: (Call, Wire::Caller, Pattern, String) -> Integer?
        def answer_read(call, caller, pattern, site)
          same = answers.index { |answer| answer.pattern == pattern }
          return same if same

          match = place_of_match(call)
          return match if match && count_alike(pattern) >= MOST_ALIKE

          index = send_out(call, caller, pattern)
          add_wider(answers.fetch(index), site) if index && !match
          index
        end

        #: (Call, Wire::Caller, Pattern, String) -> Integer?
        def answer_write(call, caller, pattern, site)
          known = place_of_match(call) || widen_in_place(pattern, site)
          return known if known

          index = send_out(call, caller, pattern)
          add_wider(answers.fetch(index), site) if index
          index
        end

        #: (Call) -> Integer?
        def place_of_match(call)
          match = Answers.new(recorded: answers).find(call)
          answers.index { |answer| answer.equal?(match) }
        end

        #: (Pattern) -> Integer
        def count_alike(pattern)
          answers.count { |answer| Widening.new(keeps_pages: false).of(answer.pattern, pattern, segments: 0) }
        end

        # The same lines have sent this write before, with other values.
        #: (Pattern, String) -> Integer?
        def widen_in_place(pattern, site)
          @uses.select { |use| use.site == site }.each do |use|
            answer = answers.fetch(use.index)
            wider = Widening.new(keeps_pages: true).of(answer.pattern, pattern, segments: 0)
            next unless wider

            answers[use.index] = answer.with(pattern: wider)
            return use.index
          end
          nil
        end

        # What the same lines did in the same play, as for each page or each of a fixed list, has not varied.
        #: (Answer, String) -> void
        def add_wider(answer, site)
          earlier = @uses.select { |use| use.site == site && (@play.nil? || use.play != @play) }
          widening = Widening.new(keeps_pages: false)
          patterns = earlier.map { |use| answers.fetch(use.index).pattern }
          wider = patterns.filter_map { |pattern| widening.of(pattern, answer.pattern, segments: 1) }
          narrowest = wider.min_by(&:wildcard_count)
          answers << answer.with(pattern: narrowest) if narrowest
        end

        #: (Call, Wire::Caller, Pattern) -> Integer?
        def send_out(call, caller, pattern)
          return if failed_before?(pattern) || withhold?(call, caller)

          @before_sending.call(call)
          reply = Wire::Service.new(call, caller).ask
          note(Sent.new(call:, reply:))
          (answers << Answer.new(pattern:, reply:)).size - 1
        rescue MeasureError => error
          note(Sent.new(call:, problem: error.message))
          nil
        end

        # The app may log a token that it has been handed.
        #: (Sent) -> void
        def note(one)
          sent << one
          System::Masking::Known.add(SecretSearch.new([one]).secrets([]))
        end

        # A write that has failed may still have taken effect, so none like it follows.
        #: (Pattern) -> bool
        def failed_before?(pattern)
          failed = (sent + withheld).select(&:problem).map { |one| Generality.pattern_of(one.call) }
          failed.any? { |earlier| Widening.new(keeps_pages: false).of(earlier, pattern, segments: 0) }
        end

        #: (Call, Wire::Caller) -> bool
        def withhold?(call, caller)
          problem = objection_to(call, caller)
          withheld << Sent.new(call:, problem:) if problem
          !problem.nil?
        end

        #: (Call, Wire::Caller) -> String?
        def objection_to(call, caller)
          return "it asks for this machine's own keys" if MetadataService.at?(caller.host)
          return "it would change a database or a file store" if Stores.write?(call)
          return "#{MOST_CALLS} calls are the most" if sent.size >= MOST_CALLS

          "#{MOST_WRITES} writes are the most" if !call.read? && sent.count { |one| !one.call.read? } >= MOST_WRITES
        end
      end
    end
  end
end
