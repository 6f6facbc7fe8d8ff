# frozen_string_literal: true

module Railgauge
  # Maps folders to modules and files to constants, so that only what is used gets loaded.
  # Zeitwerk would do the same, but `require "railgauge"` must not activate a gem that an app's lock file also names.
  module Autoload
    ACRONYMS = {"cli" => "CLI"}.freeze #: Hash[String, String]

    # The model's folders, whose constants sit directly under Railgauge because every layer speaks of them.
    COLLAPSED = %w[model errors readings].freeze #: Array[String]

    # These are required by name, and hook into a test framework.
    ENTRIES = %w[minitest.rb rspec.rb].freeze #: Array[String]

    # Makes each file below a folder load when its constant is first named.
    #: (Module, String) -> void
    def self.folder(namespace, path)
      (Dir.children(path) - ENTRIES).sort.each do |entry|
        child = File.join(path, entry)
        if File.directory?(child)
          folder(namespace_for(entry, namespace), child)
        elsif entry.end_with?(".rb")
          register_file(namespace, child)
        end
      end
    end

    #: (String) -> String
    def self.constant_name(basename) = ACRONYMS.fetch(basename) { basename.split("_").map(&:capitalize).join }

    #: (String, Module) -> Module
    def self.namespace_for(folder_name, parent)
      return parent if COLLAPSED.include?(folder_name)

      parent.const_set(constant_name(folder_name), Module.new)
    end

    #: (Module, String) -> void
    def self.register_file(namespace, file)
      return if $LOADED_FEATURES.include?(file)

      name = constant_name(File.basename(file, ".rb"))
      namespace.autoload(name.to_sym, file)
    end

    private_class_method :namespace_for, :register_file
  end
end
