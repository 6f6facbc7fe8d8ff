# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # Installs the gems of one variant into the cache.
    class GemInstallation
      PUMA_FOLDER = File.join(ROOT, "workloads/puma") #: String

      # @rbs @slot: Slot
      # @rbs @workload: Workload
      # @rbs @ruby: Rubies::Interpreter
      # @rbs @notify: notify

      #: (Slot, notify: notify) -> void
      def initialize(slot, notify:)
        @slot = slot
        @workload = slot.workload
        @ruby = slot.launch.ruby
        @notify = notify
      end

      # `lock` and `rubies` are for StagedGemfile.
      #: (lock: String?, rubies: Array[String]?) -> Gems
      def call(lock:, rubies:)
        gemfile = StagedGemfile.new(@slot).prepare(lock:, rubies:)
        gems = gemfile ? install_own(gemfile) : Gems.new
        return gems unless @workload.kind_traits.serves_http
        return gems if gems.versions.key?("puma") || (gemfile && other_server?)

        gems.plus(install_puma)
      end

      private

      #: () -> bool
      def other_server?
        words = @slot.server.command
        !words.nil? && !words.include?("puma")
      end

      #: (String) -> Gems
      def install_own(gemfile)
        settings = bundler_settings
        lock_file = Rubies::BundleInstaller.lock_of(gemfile)
        given_lock = File.read(lock_file, encoding: "UTF-8") if File.file?(lock_file)
        bundle = install_bundle(Rubies::BundleInstaller.new(@ruby, gemfile, settings:, fixed: builtin_lock?))
        @slot.app_copy.keep_changes

        env = bundle.env.merge(settings.slice("BUNDLE_WITH", "BUNDLE_WITHOUT"), {"BUNDLE_GEMFILE" => gemfile})
        Gems.new(env:, versions: bundle.gems, lock: bundle.lock, given_lock:)
      end

      # The app of a preset may have come with its gems, as a system's package does.
      #: (Rubies::BundleInstaller) -> Rubies::Bundle
      def install_bundle(installer)
        present = installer.installed if @workload.preset
        present || installer.call(progress: @notify) do
          @notify.call("Installing the gems of #{@workload.name} for #{@ruby.label} (once)")
        end
      end

      # Whether the lock file is one that comes with Railgauge, which must install as it is.
      #: () -> bool
      def builtin_lock?
        return false if @workload.builtin.nil? || @slot.variant.gemfile

        File.file?(File.join(@workload.root, "Gemfile.lock"))
      end

      #: () -> Hash[String, String]
      def bundler_settings
        settings = {"BUNDLE_WITHOUT" => unwanted_groups.join(":")}
        settings["BUNDLE_WITH"] = "postgresql" if forum_on_postgres?
        settings.merge(@slot.launch.env)
      end

      # A script's own tools are usually in the development group.
      #: () -> Array[String]
      def unwanted_groups
        return [] unless @workload.kind_traits.serves_http || @workload.builtin

        %w[development test] - [@slot.launch.env["RAILS_ENV"]]
      end

      #: () -> bool
      def forum_on_postgres? = @workload.builtin == "forum" && Datastores::PostgresUrl.match?(@slot.database_url)

      # Older Rubies and other engines cannot have the locked version, so theirs is resolved.
      #: () -> Rubies::Bundle
      def install_puma
        locked = @ruby.cruby? && !@ruby.older_than?("3.0")
        folder = File.join(@slot.folder, "puma")
        FileUtils.mkdir_p(folder)
        names = locked ? %w[Gemfile Gemfile.lock] : %w[Gemfile]
        names.each { |name| IO.copy_stream(File.join(PUMA_FOLDER, name), File.join(folder, name)) }

        installer = Rubies::BundleInstaller.new(@ruby, File.join(folder, "Gemfile"), fixed: locked)
        installer.call { @notify.call("Installing Puma for #{@ruby.label} (once)") }
      end
    end
  end
end
