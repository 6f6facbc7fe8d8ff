# frozen_string_literal: true

require "rbconfig"
require_relative "../../../../ext/http/feature"

module Railgauge
  module Traffic
    module Http
      # Loads RailgaugeHttp, the client's C. RubyGems has compiled it for an installed gem. For a checkout, and for the
      # copy that a worker was sent, it is compiled into the cache on first use.
      module Extension
        LIBRARY = "#{RailgaugeHttp::FEATURE}.#{RbConfig::CONFIG["DLEXT"]}".freeze #: String

        #: () -> void
        def self.load
          return if defined?(RailgaugeHttp::Parser)

          $LOAD_PATH << cache_folder
          require LIBRARY
        rescue LoadError
          require compiled
        end

        # Where this process has it.
        #: () -> Array[String]
        def self.load_paths
          load
          $LOAD_PATH.map(&:to_s).select { |folder| File.file?(File.join(folder, LIBRARY)) }
        end

        #: () -> String
        def self.cache_folder = System::Cache.path("clients", System::Cache.key(RbConfig.ruby, LIBRARY))

        # One that is there already has failed to load, or has just been made by another process.
        #: () -> String
        def self.compiled
          ruby = Rubies::Interpreter.describe(RbConfig.ruby, nil)
          sources = RailgaugeHttp::SOURCES
          System::Cache.locked(cache_folder) do |folder|
            library = File.join(folder, LIBRARY)
            Rubies::ExtensionBuild.new(ruby, sources:, subject: "Railgauge's HTTP client").write(library)
            library
          end
        end
        private_class_method :cache_folder, :compiled
      end
    end
  end
end
