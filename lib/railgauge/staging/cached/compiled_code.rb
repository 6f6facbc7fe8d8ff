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
        VARIABLES = /\A(RUBYOPT|RAILS_ENV)\z|BOOTSNAP/ #: Regexp

        # @rbs @groups: Array[Array[Slot]]
        # @rbs @key: String
        # @rbs @shelf: System::Caching::Shelf
        # @rbs @restored: bool

        #: (Array[Slot]) -> void
        def initialize(slots)
          users = slots.select { |slot| slot.gems.versions.key?("bootsnap") && slot.workload.bootsnap != "cold" }
          @groups = users.group_by { |slot| terms_of(slot) }.sort.map(&:last)
          @key = System::Cache.key("compiled code", *@groups.map { |group| terms_of(group.fetch(0)) })
          @shelf = System::Caching::Shelf.new("setup")
          @restored = false
        end

        # One entry has it for all variants, so that none starts with more than another.
        #: () -> void
        def restore
          stored = @shelf.open(@key) { |entry| Marshal.load(entry.read) } if @groups.any?
          return unless stored

          @groups.zip(stored) { |group, files| group.each { |slot| write(files, slot) } }
          @restored = true
        end

        # For when every variant has booted.
        #: () -> void
        def keep
          return if @restored || System::Caching::Settings.limit_bytes.zero?

          stored = @groups.map { |group| read(group.fetch(0)) }
          @shelf.store(@key) { |entry| Marshal.dump(stored, entry) } if stored.any? && stored.none?(&:empty?)
        end

        private

        # Variants that differ only in their JIT, malloc, GC or revision have the same bytecode for their gems.
        #: (Slot) -> String
        def terms_of(slot)
          launch = slot.launch
          program = [slot.workload.name, slot.variant.ruby_flags, slot.variant.requires]
          variables = launch.env.select { |name, _| name.match?(VARIABLES) }
          gems = [slot.gems.lock, slot.gems.versions, slot.gems.env["BUNDLE_PATH"]]
          [launch.ruby.fingerprint, program, variables, gems].inspect
        end

        # Bytecode has the path of its source.
        #: (Slot) -> Hash[String, String]
        def read(slot)
          folder = File.join(slot.root, FOLDER)
          scratch = File.basename(System::Scratch.around(slot.folder)).b
          paths = Dir.glob("*/*", base: folder).grep(%r{\A\h+/\h+\z})
          files = paths.to_h { |path| [path, File.binread(File.join(folder, path))] }
          files.reject { |_path, code| code.include?(scratch) }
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
