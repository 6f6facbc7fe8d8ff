# frozen_string_literal: true

require "digest/sha2"

module Railgauge
  module Staging
    module Cached
      # The results that one step has had before. Its terms, which are known before it runs, lead to lists of the
      # inputs that it turned out to read. A result is named by the terms and by what the inputs of such a list held.
      # So a list is only a hint, and a commit that changes no input of a step finds that step's result.
      class Memory
        MOST_LISTS = 4 #: Integer
        # Nothing of such an app's may stay on the host after its run.
        SENT_OVER_SSH = "/.cache/railgauge/remote/" #: String
        # Ruby's search for a file to `require` is not traced.
        LOADABLE = /\.(rb|so)\z/n #: Regexp

        # @rbs @slot: Slot
        # @rbs @kind: Kind
        # @rbs @places: Places
        # @rbs @shelf: System::Caching::Shelf
        # @rbs @terms: String

        # Only the kernel can tell all that a program reads. One that may reach beyond its trial can do what no entry
        # would repeat.
        #: (Slot) -> bool
        def self.possible?(slot)
          return false if slot.workload.root.include?(SENT_OVER_SSH)
          return false unless slot.self_contained? && System::Scratch.holds?(slot.folder) && slot.resources.terms

          System::Caching::Settings.limit_bytes.positive? && Fence::Guard.for(slot.workload) == Fence::Guard::KERNEL
        end

        attr_reader :places #: Places

        # `details` are the step's commands, and whatever else Railgauge gives it.
        #: (Slot, Kind, Array[String]) -> void
        def initialize(slot, kind, details)
          @slot = slot
          @kind = kind
          @places = Places.new(slot)
          @shelf = System::Caching::Shelf.new("setup")
          terms = [kind.name, *details, *of_program, *of_copy, *System::Caching::Surroundings.now]
          @terms = Digest::SHA256.hexdigest(terms.map { |term| places.masked(term) }.join("\0"))
        end

        #: () -> Result?
        def recall
          state = State.new(@slot, places)
          lists.each do |inputs|
            result = parcel(state.digest(inputs)).fetch
            return result if result
          end
          nil
        end

        #: (Result, inputs: Array[String], digest: String, made_at: Time) -> void
        def keep(result, inputs:, digest:, made_at:)
          return unless parcel(digest).store(result, made_at:)

          latest = ([inputs] | lists).first(MOST_LISTS)
          @shelf.store(list_key) { |entry| Marshal.dump(latest, entry) }
        end

        private

        #: () -> Array[String]
        def of_program
          command = @slot.commands.plain_ruby
          given = [@slot.workload.users, @slot.workload.kind, @slot.resources.terms, *@slot.gems.supplied_paths]
          ruby = [*command.argv, @slot.launch.ruby.fingerprint]
          [*ruby, *given.map(&:to_s), *System::Caching::Surroundings.variables(command.env)]
        end

        #: () -> Array[String]
        def of_copy
          loadable = @slot.app_copy.sources.keys.select { |path| path.b.match?(LOADABLE) }.sort
          own = loadable.reject { |path| path.start_with?("#{AppCopy::OUTSIDE}/") }
          lengths = [places.root, places.folder, places.scratch].map(&:bytesize) if @kind.movable
          [File.basename(places.root), lengths.to_s, *own]
        end

        #: () -> String
        def list_key = Digest::SHA256.hexdigest("inputs #{@terms}")

        #: () -> Array[Array[String]]
        def lists = @shelf.open(list_key) { |entry| Marshal.load(entry.read) } || []

        #: (String) -> Parcel
        def parcel(digest) = Parcel.new(@shelf, System::Caching::Seal.new(@terms + digest), @kind, places)
      end
    end
  end
end
