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

    #: (Module, String) -> void
    def self.folder(namespace, path)
      (Dir.children(path) - ENTRIES).sort.each do |entry|
        child = File.join(path, entry)
        name = constant_name(File.basename(entry, ".rb"))
        if File.directory?(child)
          folder(COLLAPSED.include?(entry) ? namespace : namespace.const_set(name, Module.new), child)
        elsif entry.end_with?(".rb") && !$LOADED_FEATURES.include?(child)
          namespace.autoload(name.to_sym, child)
        end
      end
    end

    #: (String) -> String
    def self.constant_name(basename) = ACRONYMS.fetch(basename) { basename.split("_").map(&:capitalize).join }
  end
end
