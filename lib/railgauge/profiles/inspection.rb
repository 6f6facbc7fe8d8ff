# frozen_string_literal: true

module Railgauge
  module Profiles
    # Finds known kinds of waste: some by the functions in a profile's stacks,
    # and some from the notes of a trial that watched for them.
    class Inspection
      # Of all time, bytes or objects.
      LEAST_SHARE = 0.05 #: Float
      # In an action that has it at all.
      LEAST_TIMES = 5 #: Integer
      LEAST_LOG_BYTES = 1024 #: Integer

      # The routines that are wasteful in a hot path, by the code of the finding.
      WASTEFUL_ROUTINES = {
        "heavy_copy" => /\A(\w+#(dup|clone|deep_dup)|Marshal\.load)\z/,
        "eval" => /\A(Kernel|Binding)[#.]eval\z|\A<eval>/,
        "binding" => /\A(Kernel[#.]binding|Proc#binding)\z/,
        "block_to_proc" => /\A(\(new Proc\)|Proc\.new|Kernel#(proc|lambda))\z/
      }.freeze #: Hash[String, Regexp]

      # `%s` is the subject of a note.
      MESSAGES = {
        "heavy_copy" => "Objects are copied heavily. Share a frozen one, or copy only what changes.",
        "eval" => "Code is compiled by `eval` in a hot path. Define a method once.",
        "binding" => "`binding` moves the whole frame to the heap in a hot path. Pass the values.",
        "block_to_proc" => "Blocks are turned into Procs in a hot path. Use `yield`, or make the Proc once.",
        "repeated_query" =>
          "One query is repeated within an action (N+1). Load the rows together, as `includes` or `eager` does: %s",
        "partial_in_loop" => "The partial %s is rendered in a loop. `render collection:` sets it up once.",
        "exceptions" => "%s is raised and rescued as control flow. Test for the case, or use `throw`.",
        "dropped_log" => "Text is built for `logger.%s`, and dropped by the log level. Pass a block."
      }.freeze #: Hash[String, String]

      # A line of the program's own code that calls a wasteful routine.
      class Site < Value
        attr_reader :code #: String
        attr_reader :file #: String
        attr_reader :line #: Integer
      end

      # @rbs @tree: Node
      # @rbs @ledger: Ledger

      #: (Node, Ledger) -> void
      def initialize(tree, ledger)
        @tree = tree
        @ledger = ledger
      end

      # The costliest first. The notes were taken over that many actions.
      #: (Array[Recorded::Note], actions: Integer) -> Array[Finding]
      def findings(notes, actions:)
        from_notes = notes.select { |note| frequent?(note) }.map { |note| finding_from(note, actions) }
        (findings_in_stacks + from_notes).sort_by { |finding| -largest_share(finding.cost) }
      end

      private

      #: (Costs::t) -> Float
      def largest_share(costs)
        shares = %i[wall_s bytes objects].map do |cost|
          whole = [@tree.total.fetch(cost, 0.0), Float::MIN].max.to_f
          costs.fetch(cost, 0.0) / whole
        end
        shares.max || 0.0
      end

      #: () -> Array[Finding]
      def findings_in_stacks
        costly = wasteful_sites.select { |_, cost| largest_share(cost) >= LEAST_SHARE }
        costly.map { |site, cost| Finding.new(**site.to_h, message: MESSAGES.fetch(site.code), cost:) }
      end

      #: () -> Hash[Site, Costs::t]
      def wasteful_sites
        sites = {} #: Hash[Site, Costs::t]
        @tree.walk do |node, callers, call_lines|
          caller = callers.last&.routine
          next unless caller&.own

          code = WASTEFUL_ROUTINES.keys.find { |candidate| node.name.match?(WASTEFUL_ROUTINES.fetch(candidate)) }
          next unless code

          site = Site.new(code:, file: caller.file.to_s, line: call_lines.fetch(-1))
          Costs.add_under(sites, site, node.total)
        end
        sites
      end

      #: (Recorded::Note) -> bool
      def frequent?(note)
        return note.bytes >= LEAST_LOG_BYTES * note.actions if note.code == "dropped_log"

        note.times >= LEAST_TIMES * note.actions
      end

      #: (Recorded::Note, Integer) -> Finding
      def finding_from(note, actions)
        Finding.new(
          code: note.code, message: format(MESSAGES.fetch(note.code), note.subject), file: note.file, line: note.line,
          times: note.times.fdiv(note.actions), cost: cost_of(note, actions)
        )
      end

      # All that the profile has on its line. A query's time is at least its own, and a log's bytes at least its text.
      #: (Recorded::Note, Integer) -> Costs::t
      def cost_of(note, actions)
        noted = {wall_s: note.seconds / actions, bytes: note.bytes.fdiv(actions)}.reject { |_, value| value.zero? }
        @ledger.costs_at(note.file, note.line).merge(noted) { |_, sampled, least| [sampled, least].max.to_f }
      end
    end
  end
end
