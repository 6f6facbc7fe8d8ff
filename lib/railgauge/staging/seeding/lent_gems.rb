# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    module Seeding
      # The gems that an app's factories, fixtures and seeds need from its test group. They are small and pure Ruby, so
      # `setup` borrows them, and the rest of that group is never installed. No measured process can load them.
      class LentGems
        NAMES = %w[factory_bot faker ffaker].freeze #: Array[String]
        # What a file that calls Railgauge's seeder has in it.
        MARK = "RAILGAUGE_SEEDER" #: String
        SOURCE_SECTION = /^GEM\r?\n(?: .*\n)+/ #: Regexp

        # @rbs @slot: Slot
        # @rbs @notify: notify

        #: (Slot, notify: notify) -> void
        def initialize(slot, notify:)
          @slot = slot
          @notify = notify
        end

        #: [T] () { () -> T } -> T
        def during
          own = @slot.gems
          begin
            bundle = install if lacking.any? && seeder?
            @slot.gems = own.plus(bundle) if bundle
            yield
          ensure
            @slot.gems = own
          end
        end

        private

        #: () -> String
        def lock = @slot.gems.lock.to_s

        # The gem server of each that the lock file has, and the measured bundle does not.
        #: () -> Hash[String, String]
        def lacking
          sections = lock.scan(SOURCE_SECTION).flatten
          (NAMES - @slot.gems.versions.keys).filter_map do |name|
            remote = sections.grep(/^ {4}#{name} \(/).first.to_s[/^ {2}remote: (\S+)/, 1]
            [name, remote] if remote
          end.to_h
        end

        #: () -> bool
        def seeder?
          files = @slot.workload.setup.flatten.grep(/\.rb\z/).map { |path| File.absolute_path(path, @slot.root) }
          files.any? { |file| File.file?(file) && File.binread(file).include?(MARK) }
        end

        # The app's lock file gives them, and what they depend on, the versions that it has.
        #: () -> Rubies::Bundle?
        def install
          gemfile = File.join(@slot.folder, "lent/Gemfile")
          FileUtils.mkdir_p(File.dirname(gemfile))
          File.write(gemfile, gemfile_text)
          File.write(Rubies::BundleInstaller.lock_of(gemfile), lock)
          names = lacking.keys.join(" and ")
          installer = Rubies::BundleInstaller.new(@slot.launch.ruby, gemfile, settings: bundler_settings)
          installer.call(progress: @notify) { @notify.call("Installing #{names} for the sample data (once)") }
        rescue MeasureError => error
          @notify.call("Going on without #{names}: #{error.message}")
          nil
        end

        #: () -> String
        def gemfile_text
          ["source #{lacking.values.fetch(0).dump}\n", *lacking.keys.map { |name| "gem #{name.dump}\n" }].join
        end

        # Such as a mirror, or the login of a gem server.
        #: () -> Hash[String, String]
        def bundler_settings = @slot.launch.env.select { |name, _| name.match?(/\ABUNDLE_(?!WITH|GEMFILE)/) }
      end
    end
  end
end
