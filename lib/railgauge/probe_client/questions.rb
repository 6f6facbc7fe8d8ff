# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # Asks the probe in every process that serves a program. Each method is one question of the probe's.
    class Questions
      # @rbs!
      #   interface _Respondent
      #     def serving_pids: () -> Array[Integer]
      #     def fail_with: (String) -> bot
      #   end

      HEAP_WALK_SECONDS = 900.0 #: Float

      attr_reader :channel #: Channel

      # @rbs @program: _Respondent

      #: (Channel, _Respondent) -> void
      def initialize(channel, program)
        @channel = channel
        @program = program
      end

      #: () -> Array[Proof]
      def proofs = ask("proof").map { |answer| Proof.from_stored(answer) }

      # Summed over the processes.
      #: () -> Counters
      def counters = Counters.sum(ask("counters").map { |answer| Counters.from_stored(answer) })

      # What Rails has spent so far on queries and views: by an action's label, then by metric.
      #: () -> Hash[String, Hash[String, Float]]
      def spending
        totals = {} #: Hash[String, Hash[String, Float]]
        ask("spending").each do |answer|
          answer.fetch("actions").each do |label, metrics|
            totals[label] = Totals.sum([totals[label], metrics].compact)
          end
        end
        totals
      end

      # The headers that a proxy in front of the app would send.
      #: () -> Hash[String, String]
      def site_headers = ask("site").fetch(0).fetch("headers").compact

      # The most machine code that any process has. Nil without a JIT that tells.
      #: () -> Integer?
      def jit_code_bytes = ask("jit").filter_map { |answer| answer["code_bytes"] }.max

      # The GC's and the JIT's own counters, summed over the processes.
      #: () -> Hash[String, Float]
      def vm_counters = Totals.sum(ask("stats").map { |answer| VmStats.from_stored(answer).counters })

      #: () -> Array[HeapReport]
      def heaps = ask("heap").map { |answer| HeapReport.from_stored(answer) }

      # What strings, arrays and hashes hold outside their slots, over all processes. Nil if an engine cannot tell.
      #: () -> Integer?
      def content_bytes
        counts = ask("contents").map { |answer| answer["bytes"] }
        counts.sum if counts.all?
      end

      # What each has gained in each process since they were last asked. The first call gives none.
      #: () -> Array[Holder]
      def holders
        rows = ask("holders", timeout_seconds: HEAP_WALK_SECONDS).flat_map { |answer| answer.fetch("holders") }
        rows.map do |path, bytes, objects|
          Holder.new(path: System::Masking::Known.scrub(path), bytes: bytes.to_f, objects: objects.to_f)
        end
      end

      # Of a script. The first call starts the counting.
      #: () -> ClockUse
      def clock_use = ClockUse.from_stored(ask("clock").fetch(0))

      # The threads that the program has started, without those of its server and the probe.
      #: () -> Integer
      def own_threads = ask("threads").sum { |answer| Integer(answer.fetch("count")) }

      # Summed over the processes. What `hasten` will not reach is counted by other means.
      #: (may_hasten: bool) -> WaitingWork
      def waiting_work(may_hasten:)
        answers = ask(may_hasten ? "backlog" : "backlog_unhastened")
        WaitingWork.sum(answers.map { |answer| WaitingWork.from_stored(answer) })
      end

      # The elements of all Arrays and Hashes after a full collection. Zero where they cannot be counted.
      #: () -> Integer
      def kept_items = ask("kept").sum { |answer| Integer(answer.fetch("count", 0)) }

      # Fires the program's timers and runs its exit hooks. Its clocks stay ahead until `waiting_work` is asked for.
      #: () -> void
      def hasten = ask("hasten")

      # What the processes have done beside their replies, since they were last asked.
      #: () -> Work::Effects
      def effects = ask("work").map { |answer| Work::Effects.from_stored(answer) }.inject(Work::Effects.new, :+)

      # How often each query was sent since they were last asked. The first call starts the counting.
      #: () -> Array[[Work::Changes::Footprint::Query, Integer]]
      def queries
        ask("queries").flat_map { |answer| answer.fetch("queries") }.map do |sql, file, line, count|
          [Work::Changes::Footprint::Query.new(sql: System::Masking::Known.scrub(sql), file:, line:), count]
        end
      end

      # Of a Rails app: by "stories#show", such as "GET /stories/:id".
      #: () -> Hash[String, Array[String]]
      def routes
        pairs = ask("routes").fetch(0).fetch("routes") #: Array[[String, String]]
        pairs.group_by(&:first).transform_values { |own| own.map { |_, route| System::Masking::Known.scrub(route) } }
      end

      # Of "disabled" and "major_disabled", those that hold in some process. Asking finishes a collection under way.
      #: () -> Array[String]
      def gc_restraints
        answers = ask("restraints")
        %w[disabled major_disabled].select { |name| answers.any? { |answer| answer[name] } }
      end

      # The rows, up to a few, of each table that a Rails app has queried.
      #: () -> Hash[String, Integer]
      def table_sizes = ask("tables").flat_map { |answer| answer.fetch("tables") }.to_h

      # A full collection.
      #: () -> void
      def collect_garbage = ask("collect")

      # Of a server with one process and one thread, under load. Its next request is held.
      #: () -> Turnstile
      def close_turnstile
        ask("close_turnstile")
        Turnstile.new(channel, @program.serving_pids.fetch(0))
      end

      #: () -> void
      def open_turnstile = ask("open_turnstile")

      # With a counter of probe/profiler/counts.rb, and the path of its extension.
      #: (String, extension: String) -> void
      def start_counting(counter, extension:)
        channel.add(ProbeSettings.of({"counter" => counter, "counter_extension" => extension}))
        ask("count")
      end

      # The totals of each process. None, unless all have some.
      #: () -> Array[Hash[String, Float]]
      def stop_counting
        all = ask("counted").map { |answer| Totals.sum([answer.fetch("totals")]) }
        all.any?(&:empty?) ? [] : all
      end

      # The recorder starts with the next action.
      #: () -> void
      def arm_recorder = ask("record")

      # Stops the recorder, and gives what each process has recorded.
      #: () -> Array[Profiles::RecorderOutput]
      def recorder_outputs = ask("recorded").map { |answer| Profiles::RecorderOutput.from_probe(answer) }

      private

      #: (String, ?timeout_seconds: Float) -> Array[Hash[String, untyped]]
      def ask(question, timeout_seconds: Channel::ANSWER_SECONDS)
        @program.serving_pids.map do |pid|
          @channel.ask(pid, question, timeout_seconds:) || @program.fail_with("stopped answering the probe")
        end
      end
    end
  end
end
