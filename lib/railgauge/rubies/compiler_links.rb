# frozen_string_literal: true

module Railgauge
  module Rubies
    # A Ruby built elsewhere, such as conda-forge's, compiles gems with tools named after its build machine, and
    # ignores CC. Links under those names to this machine's tools make it work.
    module CompilerLinks
      TOOLS = {"CC" => "cc", "CXX" => "c++", "AR" => "ar", "RANLIB" => "ranlib", "PKG_CONFIG" => "pkg-config"}.freeze #: Hash[String, String]

      # The PATH under which a Ruby with this RbConfig can compile.
      #: (Hash[String, untyped], String?) -> String
      def self.path_for(config, path)
        links = TOOLS.filter_map do |key, usual|
          wanted = config[key].to_s.split.first
          next if wanted.nil? || wanted.include?("/") || System::Executable.find(wanted, path:)

          tool = System::Executable.find(usual, path:)
          [wanted, tool] if tool
        end
        links.empty? ? path.to_s : [System::Links.folder_of(links.to_h), path].join(":")
      end
    end
  end
end
