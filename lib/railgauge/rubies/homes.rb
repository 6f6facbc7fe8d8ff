# frozen_string_literal: true

require "rbconfig"

module Railgauge
  module Rubies
    # Where version managers keep their Rubies. A prefix is the folder that one Ruby is installed in.
    class Homes
      CONDA_ROOTS = %w[
        micromamba miniconda3 miniforge3 mambaforge anaconda3 .conda .local/share/mamba
      ].freeze #: Array[String]
      NAMES_IN_A_PREFIX = %w[ruby jruby truffleruby].freeze #: Array[String]
      NAME_ON_PATH = /\A(ruby[\d.]*|jruby|truffleruby)\z/ #: Regexp

      # @rbs @env: Hash[String, String]

      #: (?Hash[String, String]) -> void
      def initialize(env = System::Utf8.env)
        @env = env
      end

      # Each executable once. One that is also on PATH counts as its manager's.
      #: () -> Array[Installation]
      def installations
        managed = prefixes_by_manager.flat_map do |manager, prefixes|
          prefixes.filter_map { |prefix| installation_in(prefix, manager) }
        end
        loose = executables_on_path.map { |executable| Installation.new(executable:, source: "PATH", name: nil) }
        (managed + loose).uniq { |installation| File.realpath(installation.executable) }
      end

      private

      #: () -> Hash[String, Array[String]]
      def prefixes_by_manager
        {
          "rbenv" => entries(@env["RBENV_ROOT"] || home(".rbenv"), "versions"),
          "rvm" => rvm_roots.flat_map { |root| entries(root, "rubies") },
          "chruby" => entries(home, ".rubies") + entries("/opt", "rubies"),
          "asdf" => entries(@env["ASDF_DATA_DIR"] || home(".asdf"), "installs/ruby"),
          "mise" => entries(mise_root, "installs/ruby"),
          "conda" => conda_prefixes,
          "railgauge" => entries(System::Cache.path, "rubies").select { |prefix| Prefix.new(prefix).complete? }
        }
      end

      #: () -> Array[String]
      def rvm_roots = [@env["rvm_path"], home(".rvm"), "/usr/local/rvm"].compact

      #: () -> String
      def mise_root
        data_home = @env["XDG_DATA_HOME"] || home(".local/share")
        @env["MISE_DATA_DIR"] || File.join(data_home, "mise")
      end

      # Conda also remembers what `rubies install` had it put in Railgauge's cache, whole or not.
      #: () -> Array[String]
      def conda_prefixes
        named = conda_roots.flat_map { |root| entries(root, "envs") }
        elsewhere = [@env["CONDA_PREFIX"], *remembered_by_conda].compact
        named + elsewhere.reject { |prefix| prefix.start_with?(System::Cache.path) }
      end

      #: () -> Array[String]
      def conda_roots
        program = @env["CONDA_EXE"]
        active_root = File.dirname(program, 2) if program
        [@env["MAMBA_ROOT_PREFIX"], active_root].compact + CONDA_ROOTS.map { |name| home(name) }
      end

      #: () -> Array[String]
      def remembered_by_conda
        list = home(".conda/environments.txt")
        return [] unless File.file?(list)

        System::Utf8.scrubbed(File.binread(list)).lines(chomp: true).grep(%r{\A/})
      end

      #: () -> Array[String]
      def executables_on_path
        folders = @env["PATH"].to_s.split(":").select { |folder| folder.start_with?("/") }
        # A shim stands for another Ruby in every folder.
        folders.reject! { |folder| File.basename(folder) == "shims" }
        files = folders.flat_map { |folder| entries(folder) }
        rubies = files.select { |file| File.basename(file).b.match?(NAME_ON_PATH) }
        [RbConfig.ruby, *rubies].select { |file| System::Executable.find(file) }
      end

      #: (String, String) -> Installation?
      def installation_in(prefix, manager)
        candidates = NAMES_IN_A_PREFIX.map { |name| File.join(prefix, "bin", name) }
        executable = candidates.find { |file| System::Executable.find(file) }
        return unless executable

        Installation.new(executable:, source: manager, name: File.basename(File.realpath(prefix)))
      end

      #: (*String) -> String
      def home(*parts) = File.join(@env["HOME"] || Dir.home, *parts)

      # The paths in a folder, which need not exist.
      #: (*String) -> Array[String]
      def entries(*parts)
        folder = File.join(*parts)
        Dir.glob("*", base: folder).map { |name| File.join(folder, name) }
      end
    end
  end
end
