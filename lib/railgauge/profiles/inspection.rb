# frozen_string_literal: true

module Railgauge
  module Profiles
    # Finds known kinds of waste: some by the functions in a profile's stacks, and some from the notes of a trial that watched for them.
    class Inspection
      # Of all time, bytes or objects.
      LEAST_SHARE = 0.05 #: Float
      LEAST_TIMES = 5 #: Integer
      LEAST_LOG_BYTES = 1024 #: Integer
      IN_STACKS = {
        "heavy_copy" => [/\A(\w+#(dup|clone|deep_dup)|Marshal\.load)\z/, "Objects are copied heavily. Share a frozen one, or copy only what changes."],
        "eval" => [/\A(Kernel|Binding)[#.]eval\z|\A<eval>/, "Code is compiled by `eval` in a hot path. Define a method once."],
        "binding" => [/\A(Kernel[#.]binding|Proc#binding)\z/, "`binding` moves the whole frame to the heap in a hot path. Pass the values."],
        "block_to_proc" => [/\A(\(new Proc\)|Proc\.new|Kernel#(proc|lambda))\z/, "Blocks are turned into Procs in a hot path. Use `yield`, or make the Proc once."]
      }.freeze #: Hash[String, [Regexp, String]]
      FROM_NOTES = {
        "repeated_query" => "One query is repeated within an action (N+1). Load the rows together, as `includes` does: %s",
        "partial_in_loop" => "The partial %s is rendered in a loop. `render collection:` sets it up once.",
        "exceptions" => "%s is raised and rescued as control flow. Test for the case, or use `throw`.",
        "dropped_log" => "Text is built for `logger.%s`, and dropped by the log level. Pass a block."
      }.freeze #: Hash[String, String]

      # @rbs @tree: Node
      # @rbs @ledger: Ledger

      #: (Node, Ledger) -> void
      def initialize(tree, ledger)
        @tree = tree
        @ledger = ledger
      end

      # A note is a kind, what it is about, a file and a line, and then totals: times, actions that had it, seconds and bytes.
      #: (Array[Array[untyped]], actions: Integer) -> Array[Finding]
      def all(notes, actions:) = (in_stacks + notes.filter_map { |note| from_note(note, actions) }).sort_by { |finding| -share(finding.cost) }

      private

      #: (Hash[Symbol, Float]) -> Float
      def share(cost) = %i[wall_s bytes objects].map { |name| cost.fetch(name, 0.0) / [@tree.total.fetch(name, 0.0), Float::MIN].max.to_f }.max.to_f

      #: () -> Array[Finding]
      def in_stacks
        sites = {} #: Hash[[String, String, Integer], Hash[Symbol, Float]]
        @tree.walk do |node, above, lines|
          caller = above.last&.routine
          code, = IN_STACKS.find { |_, (pattern, _)| node.routine.name.match?(pattern) } if caller&.own
          Node.add(sites[[code, caller.file.to_s, lines.fetch(-1)]] ||= {}, node.total) if code && caller
        end
        sites.select { |_, cost| share(cost) >= LEAST_SHARE }.map { |(code, file, line), cost| Finding.new(code:, message: IN_STACKS.fetch(code).last, file:, line:, cost:) }
      end

      # Its cost is all that the profile has on that line. A query's time is at least its own, and a log's bytes at least its text.
      #: (Array[untyped], Integer) -> Finding?
      def from_note(note, actions)
        code, what, file, line, count, having, seconds, bytes = note
        return unless (code == "dropped_log") ? bytes >= LEAST_LOG_BYTES * having : count >= LEAST_TIMES * having

        noted = {wall_s: seconds / actions, bytes: bytes.fdiv(actions)}.reject { |_, value| value.zero? }
        cost = (@ledger.lines.dig(file, line) || {}).merge(noted) { |_, one, other| [one, other].max }
        Finding.new(code:, message: format(FROM_NOTES.fetch(code), what), file:, line:, times: count.fdiv(having), cost:)
      end
    end
  end
end
