# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Makes a profile of what one variant's recorders gave, with the doubts that they raise.
    class Reading
      COSTS = {"time" => %i[wall_s idle_s], "memory" => %i[bytes objects gc_s native_bytes], "retained" => %i[retained_bytes retained_objects]}.freeze #: Hash[String, Array[Symbol]]
      MOST_SOURCE_BYTES = 256 * 1024 #: Integer
      MOST_SOURCES = 200 #: Integer
      FEWEST_SAMPLED_OBJECTS = 40_000 #: Integer

      # @rbs @slot: Staging::Slot
      # @rbs @raws: Hash[String, Array[Hash[String, untyped]]]
      # @rbs @count: Integer
      # @rbs @options: Options

      # The text of the files under `root` that have a cost.
      #: (Profiles::Ledger, String) -> Hash[String, String]
      def self.sources(ledger, root)
        files = ledger.lines.keys.first(MOST_SOURCES).to_h { |path| [path, File.join(root, path)] }.select { |_, file| File.file?(file) && File.size(file) <= MOST_SOURCE_BYTES }
        files.transform_values { |file| File.read(file, encoding: "UTF-8").scrub }
      end

      # `raws` has, by recorder, what each process gave for `count` actions.
      #: (Staging::Slot, Hash[String, Array[Hash[String, untyped]]], count: Integer, options: Options) -> void
      def initialize(slot, raws, count:, options:)
        @slot = slot
        @raws = raws.transform_values { |all| all.select { |raw| raw.key?("seconds") } }
        @count = count
        @options = options
      end

      #: () -> Profiles::Profile
      def profile
        tree = self.tree
        ledger = Profiles::Ledger.new(tree)
        if ledger.entries.values.none? { |entry| entry.routine.file }
          raise MeasureError.new("the profile of #{@slot.workload.name} is empty: no sample fell in its code", hint: ractor? ? "it starts a Ractor, which stops the allocation profiler" : "give it more work, or more actions")
        end

        Profiles::Profile.new(
          workload: @slot.workload, variant: @slot.name, unit: @options.boot ? "start-up" : @slot.workload.unit, count: @count, tree:, ledger:, costs:, calls:, caveats:, sources: Reading.sources(ledger, @slot.stage.root)
        )
      end

      private

      #: (String) -> Array[Hash[String, untyped]]
      def raws(kind) = (kind == "memory" && ractor?) ? [] : @raws.fetch(kind, [])

      #: () -> bool
      def ractor? = @raws.fetch("memory", []).any? { |raw| raw["ractor"] }

      #: (String) -> Array[Profiles::Recording]
      def recordings(kind) = raws(kind).map { |raw| Profiles::Recording.new(raw, root: File.realpath(@slot.stage.root), probe: ProbeClient::Channel::FOLDER, boot: @options.boot) }

      #: () -> Profiles::Node
      def tree
        Profiles::Node.new(Profiles::Routine.new(Profiles::Recording::ROOT)).tap do |root|
          (recordings("time").map(&:time) + recordings("memory").map(&:memory)).each { |part| root.absorb(part, 1.0 / @count) }
        end
      end

      #: () -> Array[Symbol]
      def costs
        measured = COSTS.select { |kind, _| (kind == "retained") ? @options.retained && raws("memory").any? : raws(kind).any? }.values.flatten
        (Profiles::Ledger::COSTS & measured) | measured
      end

      #: () -> Hash[String, Float]
      def calls = recordings("calls").map(&:calls).reduce({}) { |sum, more| sum.merge(more) { |_, one, other| one + other } }.transform_values { |times| times / @count }

      #: () -> Array[Caveat]
      def caveats
        all = raws("memory")
        objects, counted, unseen, bytes = all.map { |raw| [raw["totals"][0], raw["counted_objects"], raw["unseen_bytes"], raw["totals"][1, 3].sum] }.transpose.map(&:sum) #: untyped
        {
          "ractor" => ("A Ractor started, so the allocation profiler stopped: there are no bytes, objects or GC." if ractor?),
          "slots_only" => ("Calls of malloc cannot be seen on this system, so bytes are only those of Ruby's slots." unless all.all? { |raw| raw["mallocs"] }),
          "profile_full" => ("There were more stacks or survivors than the profiler has room for, so some are charged to a caller, or left out." if all.any? { |raw| raw["full"] }),
          "objects_missed" => ("The profiler saw #{objects} objects, and GC.stat counted #{counted}." if all.any? && (objects - counted).abs > counted / 100 + 10),
          "few_samples" => ("Only #{objects} objects were allocated, so their shares are rough. Use --exact, or more actions." if all.any? && !exact? && objects.between?(100, FEWEST_SAMPLED_OBJECTS)),
          "unseen_bytes" => ("Another #{Profiles::Units.text(:bytes, unseen.fdiv(@count))} for each was allocated without the GVL or during a GC, where no stack can be taken." if all.any? && unseen > bytes / 50 + 65_536)
        }.compact.map { |code, message| Caveat.new(code:, message:) }
      end

      #: () -> bool
      def exact? = @options.exact || @options.retained
    end
  end
end
