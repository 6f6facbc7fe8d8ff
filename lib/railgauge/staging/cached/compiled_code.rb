# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    module Cached
      # The bytecode that Bootsnap has kept of a workload's gems, so that a run's first boot is about as quick as its
      # others. Bootsnap itself checks each file against its source and its Ruby. The app's own files lie elsewhere in
      # each run, so every variant compiles those anew.
      class CompiledCode
        FOLDER = "tmp/cache/bootsnap/compile-cache-iseq" #: String

        # @rbs @slots: Array[Slot]
        # @rbs @shelf: System::Caching::Shelf
        # @rbs @restored: bool

        #: (Array[Slot]) -> void
        def initialize(slots)
          @slots = slots.select { |slot| slot.copied? && slot.gems.versions.key?("bootsnap") }
          @shelf = System::Caching::Shelf.new("setup")
          @restored = false
        end

        # All variants get theirs, or none does.
        #: () -> bool
        def restore
          groups = @slots.group_by { |slot| key_of(slot) }
          stored = groups.keys.filter_map { |key| @shelf.open(key) { |entry| Marshal.load(entry.read) } }
          return false if groups.empty? || stored.size < groups.size

          groups.values.zip(stored) { |slots, files| slots.each { |slot| write(files, slot) } }
          @restored = true
        end

        # For when every variant has served.
        #: () -> void
        def keep
          return if @restored

          @slots.uniq { |slot| key_of(slot) }.each do |slot|
            files = read(slot)
            @shelf.store(key_of(slot)) { |entry| Marshal.dump(files, entry) } if files.any?
          end
        end

        private

        #: (Slot) -> String
        def key_of(slot)
          launch = slot.launch
          program = [slot.workload.name, launch.flags, launch.variant.requires, launch.env["RAILS_ENV"]]
          gems = [slot.gems.lock, slot.gems.versions, slot.gems.env["BUNDLE_PATH"]]
          System::Cache.key("compiled code", launch.ruby.fingerprint, program.inspect, gems.inspect)
        end

        # Bytecode has the path of its source.
        #: (Slot) -> Hash[String, String]
        def read(slot)
          folder = File.join(slot.root, FOLDER)
          scratch = File.basename(System::Scratch.around(slot.folder)).b
          paths = Dir.glob("*/*", base: folder).grep(%r{\A\h+/\h+\z})
          paths.to_h { |path| [path, File.binread(File.join(folder, path))] }.reject { |_, code| code.include?(scratch) }
        end

        #: (Hash[String, String], Slot) -> void
        def write(files, slot)
          folder = File.join(slot.root, FOLDER)
          FileUtils.mkdir_p(files.keys.map { |path| File.join(folder, File.dirname(path)) }.uniq)
          files.each { |path, code| File.binwrite(File.join(folder, path), code) }
        end
      end
    end
  end
end
