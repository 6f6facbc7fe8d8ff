# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # The gems that one variant runs with: the workload's bundle, and Puma for an app that lacks it.
    class Gems < Value
      defaults env: {}, versions: {}, supplied_paths: [], lock: nil, given_lock: nil

      attr_reader :env #: Hash[String, String]
      attr_reader :versions #: Hash[String, String]
      # Added at the end of the load path, which needs no edit to the Gemfile.
      attr_reader :supplied_paths #: Array[String]
      # The lock file as it was used, and as it came.
      attr_reader :lock #: String?
      attr_reader :given_lock #: String?

      # `lock` and `rubies` are for StagedGemfile.
      #: (Slot, lock: String?, rubies: Array[String]?) { (String) -> void } -> Gems
      def self.install(slot, lock:, rubies:, &notify)
        gemfile = StagedGemfile.new(slot).prepare(lock:, rubies:)
        gems = gemfile ? of_app(slot, gemfile, &notify) : new
        other_server = gemfile && slot.server.command&.none?("puma")
        (gems.versions.key?("puma") || other_server || !slot.workload.kind_traits.serves_http) ? gems : gems.plus(puma(slot, &notify))
      end

      #: (Slot, String) { (String) -> void } -> Gems
      def self.of_app(slot, gemfile)
        settings = bundler_settings(slot)
        lock_file = Rubies::BundleInstaller.lock_of(gemfile)
        given_lock = File.read(lock_file, encoding: "UTF-8") if File.file?(lock_file)
        installer = Rubies::BundleInstaller.new(slot.launch.ruby, gemfile, settings:, fixed: !slot.workload.builtin.nil? && !slot.launch.variant.gemfile && File.file?(File.join(slot.workload.root, "Gemfile.lock")))
        bundle = (installer.installed if slot.workload.preset) || installer.call { yield "Installing the gems of #{slot.workload.name} for #{slot.launch.ruby.label} (once)" }
        slot.stage.keep
        env = bundle.env.merge(settings.slice("BUNDLE_WITH", "BUNDLE_WITHOUT"), {"BUNDLE_GEMFILE" => gemfile})
        new(env:, versions: bundle.gems, lock: bundle.lock, given_lock:)
      end

      #: (Slot) -> Hash[String, String]
      def self.bundler_settings(slot)
        # A script's own tools are usually in the development group.
        unwanted = (slot.workload.kind_traits.serves_http || slot.workload.builtin) ? %w[development test] - [slot.launch.env["RAILS_ENV"]] : []
        settings = {"BUNDLE_WITHOUT" => unwanted.join(":")}
        settings["BUNDLE_WITH"] = "postgresql" if slot.workload.builtin == "forum" && Datastores::Postgres.url?(DataProvisioner.url_for(slot.launch))
        settings.merge(slot.launch.env)
      end

      #: (Slot) { (String) -> void } -> Rubies::Bundle
      def self.puma(slot)
        folder = File.join(slot.folder, "puma")
        FileUtils.mkdir_p(folder)
        ruby = slot.launch.ruby
        fixed = ruby.cruby? && !ruby.older_than?("3.0")
        (fixed ? %w[Gemfile Gemfile.lock] : %w[Gemfile]).each { |name| IO.copy_stream(File.join(ROOT, "workloads/puma", name), File.join(folder, name)) }
        Rubies::BundleInstaller.new(ruby, File.join(folder, "Gemfile"), fixed:).call do
          yield "Installing Puma for #{slot.launch.ruby.label} (once)"
        end
      end
      private_class_method :of_app, :bundler_settings, :puma

      #: (Rubies::Bundle) -> Gems
      def plus(bundle)
        lacking = bundle.gems.except("bundler", *versions.keys)
        with(versions: versions.merge(lacking), supplied_paths: lacking.keys.flat_map { |name| bundle.load_paths.fetch(name) })
      end
    end
  end
end
