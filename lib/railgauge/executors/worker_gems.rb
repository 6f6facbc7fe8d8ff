# frozen_string_literal: true

require "fileutils"
require "rbconfig"

module Railgauge
  module Executors
    # The gems that a worker needs to send requests. `worker/Gemfile` is the one list of them.
    module WorkerGems
      GEMFILE = File.join(ROOT, "worker/Gemfile") #: String

      # Each is also the name to `require`.
      #: () -> Array[String]
      def self.names
        File.readlines(GEMFILE, encoding: "UTF-8").filter_map { |line| line[/\Agem "([\w-]+)"/, 1] }
      end

      # Where this process has them, with their extensions, and the client's own.
      #: () -> Array[String]
      def self.load_paths
        gem_folder = %r{/#{Regexp.union(names)}-\d[^/]*(/lib)?\z}
        $LOAD_PATH.map(&:to_s).grep(gem_folder) + Traffic::Http::Extension.load_paths
      end

      # Looks in the controller's folders too. If the host lacks a gem, it yields and installs them like an app's.
      #: (Array[String]) { () -> void } -> void
      def self.load(controller_load_paths, &before_installing)
        $LOAD_PATH.concat(controller_load_paths)
        names.each { |name| require name }
      rescue LoadError
        bundle = install(&before_installing)
        $LOAD_PATH.unshift(*names.flat_map { |name| bundle.load_paths.fetch(name) })
      end

      # Bundler writes beside the Gemfile, so it gets a copy.
      #: () { () -> void } -> Rubies::Bundle
      def self.install(&before_installing)
        System::Scratch.open do |folder|
          FileUtils.cp(GEMFILE, folder)
          ruby = Rubies::Interpreter.describe(RbConfig.ruby, nil)
          Rubies::BundleInstaller.new(ruby, File.join(folder, "Gemfile")).call(&before_installing)
        end
      end
      private_class_method :install
    end
  end
end
