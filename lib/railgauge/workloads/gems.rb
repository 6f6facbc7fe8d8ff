# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Workloads
    # The gems that one variant's server runs with: the app's bundle, and Puma where that lacks it.
    class Gems < Value
      DEFAULTS = {env: {}, versions: {}, supplied_paths: [], lock: nil}.freeze #: Hash[Symbol, untyped]
      LOCK_FILES = {"Gemfile" => "Gemfile.lock", "gems.rb" => "gems.locked"}.freeze #: Hash[String, String]

      attr_reader :env #: Hash[String, String]
      attr_reader :versions #: Hash[String, String]
      # Added at the end of the load path, which needs no edit to the Gemfile.
      attr_reader :supplied_paths #: Array[String]
      attr_reader :lock #: String?

      # An app without a lock file takes `lock`, so that all variants start from one resolution.
      #: (Slot, settings: Hash[String, String], lock: String?) { (String) -> void } -> Gems
      def self.install(slot, settings:, lock:, &notify)
        gems = of_app(slot, settings, lock, &notify)
        gems.versions.key?("puma") ? gems : gems.plus(puma(slot, &notify))
      end

      #: (Slot, Hash[String, String], String?) { (String) -> void } -> Gems
      def self.of_app(slot, settings, lock)
        name, lock_name = LOCK_FILES.find { |gemfile, _| File.file?(File.join(slot.stage.root, gemfile)) }
        return new unless name && lock_name

        gemfile = File.join(slot.stage.root, name)
        lock_file = File.join(slot.stage.root, lock_name)
        own_lock = File.file?(lock_file) ? File.binread(lock_file) : lock
        # Bundler would write through a link, to the user's own file.
        FileUtils.rm_f(lock_file)
        File.binwrite(lock_file, own_lock) if own_lock
        bundle = Rubies::BundleInstaller.new(slot.launch.ruby, gemfile, settings:, fixed: !slot.workload.builtin.nil?).call do
          yield "Installing the gems of #{slot.workload.name} for #{slot.launch.ruby.label} (once)"
        end
        bundle.lock&.then { |text| slot.stage.overlay(lock_name, text) }
        new(env: bundle.env.merge(settings.slice("BUNDLE_WITH", "BUNDLE_WITHOUT"), {"BUNDLE_GEMFILE" => gemfile}), versions: bundle.gems, lock: bundle.lock)
      end

      #: (Slot) { (String) -> void } -> Rubies::Bundle
      def self.puma(slot)
        folder = File.join(slot.folder, "puma")
        FileUtils.mkdir_p(folder)
        %w[Gemfile Gemfile.lock].each { |name| IO.copy_stream(File.join(ROOT, "workloads/puma", name), File.join(folder, name)) }
        Rubies::BundleInstaller.new(slot.launch.ruby, File.join(folder, "Gemfile"), fixed: true).call do
          yield "Installing Puma for #{slot.launch.ruby.label} (once)"
        end
      end
      private_class_method :of_app, :puma

      #: (Rubies::Bundle) -> Gems
      def plus(bundle)
        lacking = bundle.gems.except("bundler", *versions.keys)
        with(versions: versions.merge(lacking), supplied_paths: lacking.keys.flat_map { |name| bundle.load_paths.fetch(name) })
      end
    end
  end
end
