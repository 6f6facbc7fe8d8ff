# frozen_string_literal: true

module Railgauge
  module Rubies
    # A Ruby built elsewhere, such as conda-forge's, compiles gems with tools named after its build machine, and
    # ignores CC. Links under those names to this machine's tools make it work.
    module CompilerLinks
      # Each tool's key in RbConfig, and its usual name.
      TOOLS = {
        "CC" => "cc",
        "CXX" => "c++",
        "CPP" => "cpp",
        "AR" => "ar",
        "RANLIB" => "ranlib",
        "PKG_CONFIG" => "pkg-config"
      }.freeze #: Hash[String, String]

      # The PATH under which a Ruby with this RbConfig can compile.
      #: (Hash[String, String], String?) -> String
      def self.path_for(config, path)
        links = {} #: Hash[String, String]
        TOOLS.each do |key, usual_name|
          wanted_name = config[key].to_s.split.first
          next unless wanted_name && missing?(wanted_name, path)

          stand_in = System::Executable.find(usual_name, path:)
          links[wanted_name] = stand_in if stand_in
        end
        return path.to_s if links.empty?

        "#{System::Links.folder_of(links)}:#{path}"
      end

      # A tool that is named by its path is never looked for on PATH, so no link could help.
      #: (String, String?) -> bool
      def self.missing?(name, path) = !name.include?("/") && System::Executable.find(name, path:).nil?
      private_class_method :missing?
    end
  end
end
