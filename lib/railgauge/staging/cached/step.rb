# frozen_string_literal: true

module Railgauge
  module Staging
    module Cached
      # One step of a slot's set-up. It runs from the start of a trial, unless the cache has its result.
      class Step
        # What it has done to the app's files, as AppCopy#keep_changes gives that.
        attr_reader :changes #: Hash[String, String?]

        # @rbs @slot: Slot
        # @rbs @kind: Kind
        # @rbs @details: Array[String]?
        # @rbs @known_files: Array[String]
        # @rbs @from_cache: bool

        # `details` are all that Railgauge gives the step or does within it, or nil if that cannot be said. They have
        # the contents of `known_files`.
        #: (Slot, Kind, Array[String]?, ?known_files: Array[String]) -> void
        def initialize(slot, kind, details, known_files: [])
          @slot = slot
          @kind = kind
          @details = details
          @known_files = known_files
          @changes = {}
          @from_cache = false
        end

        # Gives what the block does, which runs the step's tasks. What it changes becomes the start of every trial, here
        # and in the other slots, as far as its kind says.
        #: [T] (?Array[Slot]) { () -> T } -> T
        def call(others = [], &block)
          details = @details
          memory = Memory.new(@slot, @kind, details) if details && Memory.possible?(@slot)
          result = memory&.recall
          @from_cache = !result.nil? && restore_databases(result.dumps, others)
          (result && @from_cache) ? adopt(result, others) : perform(memory, others, &block)
        ensure
          @slot.stop_trial
        end

        #: () -> bool
        def from_cache? = @from_cache

        private

        #: [T] (Memory?, Array[Slot]) { () -> T } -> T
        def perform(memory, others, &block)
          @slot.reset
          recording = Recording.new(@slot, @kind, memory, known_files: @known_files) if memory
          value = recording ? recording.during(&block) : yield
          share(@slot.app_copy.keep_changes, others) if @kind.keeps_files
          keep_databases(others) if @kind.keeps_databases
          recording&.finish(value, changes)
          value
        end

        #: (Result, Array[Slot]) -> untyped
        def adopt(result, others)
          System::Masking::Known.add(result.secrets)
          @slot.fence.add_refusals(result.refusals)
          @slot.app_copy.adopt_changes(result.changes) if result.changes.any?
          share(result.changes, others)
          result.value
        end

        # False if the server does not take them.
        #: (Hash[String, String], Array[Slot]) -> bool
        def restore_databases(dumps, others)
          changed = @slot.resources.databases.select { |database| dumps.key?(Inputs.name_of(database)) }
          return false unless changed.all? { |database| database.import(dumps.fetch(Inputs.name_of(database))) }

          changed.each { |database| database.keep_as_start(others.filter_map { |slot| slot.resources[database.key] }) }
          true
        end

        #: (Hash[String, String?], Array[Slot]) -> void
        def share(changes, others)
          @changes = changes
          Native::Builds.refuse_shared([@slot, *others], changes.compact.keys)
          others.each { |other| other.app_copy.adopt_changes(changes) } if changes.any?
        end

        #: (Array[Slot]) -> void
        def keep_databases(others) = @slot.resources.keep_as_start(others.map(&:resources))
      end
    end
  end
end
