# frozen_string_literal: true

require "rbconfig"

module Railgauge
  module Rubies
    # Where version managers keep their Rubies.
    class Homes
      CONDA_ROOTS = %w[micromamba miniconda3 miniforge3 mambaforge anaconda3 .conda .local/share/mamba].freeze #: Array[String]
      ON_PATH = /\A(ruby[\d.]*|jruby|truffleruby)\z/ #: Regexp

      # @rbs @env: Hash[String, String]

      #: (?Hash[String, String]) -> void
      def initialize(env = ENV.to_h)
        @env = env
      end

      # Each executable once, with its manager and the name that it has there.
      #: () -> Array[[String, String, String?]]
      def executables
        managed = prefixes.flat_map do |source, folders|
          folders.filter_map { |folder| executable_in(folder)&.then { |file| [file, source, File.basename(File.realpath(folder))] } }
        end #: Array[[String, String, String?]]
        loose = on_path.map { |file| [file, "PATH", nil] } #: Array[[String, String, String?]]
        (managed + loose).uniq { |file, _, _| File.realpath(file) }
      end

      private

      #: () -> Hash[String, Array[String]]
      def prefixes
        {
          "rbenv" => under(@env["RBENV_ROOT"] || home(".rbenv"), "versions"),
          "rvm" => [@env["rvm_path"], home(".rvm"), "/usr/local/rvm"].compact.flat_map { |root| under(root, "rubies") },
          "chruby" => under(home, ".rubies") + under("/opt", "rubies"),
          "asdf" => under(@env["ASDF_DATA_DIR"] || home(".asdf"), "installs/ruby"),
          "mise" => under(@env["MISE_DATA_DIR"] || File.join(@env["XDG_DATA_HOME"] || home(".local/share"), "mise"), "installs/ruby"),
          "conda" => conda, "railgauge" => under(System::Cache.path, "rubies").select { |folder| Prefix.new(folder).complete? }
        }
      end

      #: () -> Array[String]
      def conda
        roots = [@env["MAMBA_ROOT_PREFIX"], @env["CONDA_EXE"]&.then { |file| File.dirname(file, 2) }, *CONDA_ROOTS.map { |name| home(name) }].compact
        list = home(".conda/environments.txt")
        listed = File.file?(list) ? File.read(list, encoding: "UTF-8").scrub.lines(chomp: true).grep(%r{\A/}) : []
        roots.flat_map { |root| under(root, "envs") } + [@env["CONDA_PREFIX"], *listed].compact.reject { |folder| folder.start_with?(System::Cache.path) }
      end

      # A shim stands for another Ruby in every folder.
      #: () -> Array[String]
      def on_path
        folders = @env["PATH"].to_s.split(":").select { |folder| folder.start_with?("/") && File.basename(folder) != "shims" }
        [RbConfig.ruby, *folders.flat_map { |folder| under(folder, "").select { |file| File.basename(file).b.match?(ON_PATH) } }].select { |file| System::Executable.find(file) }
      end

      #: (String) -> String?
      def executable_in(prefix) = %w[ruby jruby truffleruby].filter_map { |name| System::Executable.find(File.join(prefix, "bin", name)) }.first

      #: (*String) -> String
      def home(*parts) = File.join(@env["HOME"] || Dir.home, *parts)

      #: (String, String) -> Array[String]
      def under(root, folder) = File.join(root, folder).then { |base| Dir.glob("*", base:).map { |name| File.join(base, name) } }
    end
  end
end
