# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # The Gemfile that one variant runs with, as a copy that Bundler may write beside.
    class StagedGemfile
      NAMES = %w[Gemfile gems.rb].freeze #: Array[String]
      LOCKED_RUBY = /^RUBY VERSION\s+ruby (\d+\.\d+)/ #: Regexp
      PINNED_RUBY = /\A(?:ruby-)?(\d+\.\d+)/ #: Regexp

      # @rbs @slot: Slot

      #: (Slot) -> void
      def initialize(slot)
        @slot = slot
      end

      # Its path, or nil if the app has none. One without a lock file starts from `lock`, so that variants differ no
      # more than they must. `rubies` are the versions of all variants, if any variant names its Ruby.
      #: (lock: String?, rubies: Array[String]?) -> String?
      def prepare(lock:, rubies:)
        gemfile = find_gemfile
        return unless gemfile

        lock_file = Rubies::BundleInstaller.lock_of(gemfile)
        lock = read(lock_file) if File.file?(lock_file)
        if rubies
          upgrade = Rubies::GemfileUpgrade.new(from: oldest_ruby(rubies, lock), to: @slot.launch.ruby.version)
          replace(gemfile, upgrade.gemfile(read(gemfile), lock:))
          lock = upgrade.lock(lock) if lock
        end
        replace(lock_file, lock)
        gemfile
      end

      private

      #: () -> String?
      def find_gemfile
        named = @slot.variant.gemfile
        return usual_gemfile unless named

        copy = @slot.copy_of(named)
        outside_app = copy == named
        outside_app ? copy_with_neighbours(named) : copy
      end

      #: () -> String?
      def usual_gemfile
        return unless @slot.workload.bundled

        NAMES.map { |name| File.join(@slot.root, name) }.find { |file| File.file?(file) }
      end

      # What lies beside it is linked, since a Gemfile may read other files.
      #: (String) -> String
      def copy_with_neighbours(gemfile)
        source_folder = File.dirname(gemfile)
        folder = File.join(@slot.folder, "gemfile")
        FileUtils.mkdir_p(folder)
        neighbours = Dir.children(source_folder) - [".bundle"]
        neighbours.each { |name| File.symlink(File.join(source_folder, name), File.join(folder, name)) }

        copy = File.join(folder, File.basename(gemfile))
        replace(copy, read(gemfile))
        copy
      end

      # Of the variants' Rubies, and those that the app's own files name.
      #: (Array[String], String?) -> String
      def oldest_ruby(rubies, lock)
        pin_file = File.join(@slot.root, ".ruby-version")
        pinned = read(pin_file)[PINNED_RUBY, 1] if File.file?(pin_file)
        locked = lock[LOCKED_RUBY, 1] if lock
        versions = [*rubies, locked, pinned].compact
        versions.min_by { |version| Gem::Version.new(version) }.to_s
      end

      #: (String) -> String
      def read(file) = System::Utf8.scrubbed(File.binread(file))

      # Writing through a link would change the user's own file.
      #: (String, String?) -> void
      def replace(file, text)
        FileUtils.rm_f(file)
        File.binwrite(file, text) if text
      end
    end
  end
end
