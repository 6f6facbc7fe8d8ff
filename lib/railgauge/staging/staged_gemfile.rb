# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # The Gemfile that one variant runs with, as a copy that Bundler may write beside.
    class StagedGemfile
      NAMES = %w[Gemfile gems.rb].freeze #: Array[String]

      # @rbs @slot: Slot

      #: (Slot) -> void
      def initialize(slot)
        @slot = slot
      end

      # Its path, or nil if the app has none. One without a lock file starts from `lock`, so that variants differ no more than
      # they must. `rubies` are the versions of all variants, if any variant names its Ruby.
      #: (lock: String?, rubies: Array[String]?) -> String?
      def prepare(lock:, rubies:)
        gemfile = find or return
        lock_file = Rubies::BundleInstaller.lock_of(gemfile)
        lock = read(lock_file) if File.file?(lock_file)
        if rubies
          upgrade = Rubies::GemfileUpgrade.new(from: oldest(rubies, lock), to: @slot.launch.ruby.version)
          replace(gemfile, upgrade.gemfile(read(gemfile), lock:))
          lock = upgrade.lock(lock) if lock
        end
        replace(lock_file, lock)
        gemfile
      end

      private

      #: () -> String?
      def find
        named = @slot.launch.variant.gemfile
        return NAMES.map { |name| File.join(@slot.stage.root, name) }.find { |file| @slot.workload.bundled && File.file?(file) } unless named

        inside = @slot.own(named)
        (inside == named) ? beside_its_neighbours(named) : inside
      end

      #: (String) -> String
      def beside_its_neighbours(gemfile)
        folder = File.join(@slot.folder, "gemfile")
        FileUtils.mkdir_p(folder)
        (Dir.children(File.dirname(gemfile)) - [".bundle"]).each { |name| File.symlink(File.join(File.dirname(gemfile), name), File.join(folder, name)) }
        File.join(folder, File.basename(gemfile)).tap { |copy| replace(copy, read(gemfile)) }
      end

      #: (Array[String], String?) -> String
      def oldest(rubies, lock)
        file = File.join(@slot.stage.root, ".ruby-version")
        pins = [lock&.[](/^RUBY VERSION\s+ruby (\d+\.\d+)/, 1), (read(file)[/\A(?:ruby-)?(\d+\.\d+)/, 1] if File.file?(file))]
        (rubies + pins.compact).min_by { |version| Gem::Version.new(version) }.to_s
      end

      #: (String) -> String
      def read(file) = File.read(file, encoding: "UTF-8").scrub

      # Writing through a link would change the user's own file.
      #: (String, String?) -> void
      def replace(file, text)
        FileUtils.rm_f(file)
        File.binwrite(file, text) if text
      end
    end
  end
end
