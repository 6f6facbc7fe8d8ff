# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    module Cached
      # Watches one step as it runs, and keeps its result if that is sure to hold for the same inputs.
      class Recording
        # A database that is only read may be touched, and is not stored for that.
        LEAST_COMPARED_BYTES = 1024 * 1024 #: Integer

        # @rbs @slot: Slot
        # @rbs @kind: Kind
        # @rbs @memory: Memory
        # @rbs @known_files: Array[String]
        # @rbs @sources: Hash[String, String]
        # @rbs @trail: Trail
        # @rbs @inputs: Array[String]
        # @rbs @digest: String?
        # @rbs @dumps: Hash[String, String]

        # The slot has just been reset.
        #: (Slot, Kind, Memory, known_files: Array[String]) -> void
        def initialize(slot, kind, memory, known_files:)
          @slot = slot
          @kind = kind
          @memory = memory
          @known_files = known_files
          @sources = slot.app_copy.sources
          slot.resources.databases.each { |database| database.digest(fresh: true) }
          @trail = Trail.new(slot)
          @inputs = []
          @digest = nil
          @dumps = {}
        end

        #: [T] () { () -> T } -> T
        def during
          @slot.trail = @trail
          value = yield
          take_stock unless @trail.spoilt?
          value
        ensure
          @slot.trail = nil
        end

        #: (top, Hash[String, String?]) -> void
        def finish(value, changes)
          digest = @digest
          return unless digest

          real = changes.reject { |path, file| only_touched?(@sources[path], file) }
          result = Result.new(value:, changes: real, dumps: @dumps, refusals: @trail.refusals, secrets: @trail.secrets)
          @memory.keep(result, inputs: @inputs, digest:, made_at: @trail.started_at)
        end

        private

        # Before the slot has another start.
        #: () -> void
        def take_stock
          reads = Inputs.new(@slot, @memory.places, @trail, known_files: @known_files)
          inputs = reads.list
          return unless inputs && reads.databases.all? { |database| accounted_for?(database) }

          state = State.new(@slot, @memory.places)
          digest = state.digest(inputs)
          @inputs = inputs
          @digest = digest unless state.changed_since?(@trail.started_at)
        end

        #: (Datastores::DatabaseCopy) -> bool
        def accounted_for?(database)
          return false unless database.digest
          return true unless @kind.keeps_databases

          name = Inputs.name_of(database)
          dump = database.export(File.join(@slot.folder, "dump-#{name}"))
          return false unless dump
          return true if dump.digest == database.digest && !dump.worn

          @dumps[name] = dump.file
          @kind.restores_databases
        end

        #: (String?, String?) -> bool
        def only_touched?(before, after)
          return false unless before && after

          stats = [before, after].map { |file| File.lstat(file) }
          large = stats.all? { |stat| stat.file? && stat.size >= LEAST_COMPARED_BYTES }
          large && !@kind.movable && stats.uniq(&:mode).one? && FileUtils.compare_file(before, after)
        end
      end
    end
  end
end
