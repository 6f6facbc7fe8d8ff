# frozen_string_literal: true

require "fileutils"

module RailgaugeProbe
  # Brings a copy of the data to this revision's schema. The data may have had migrations that only other revisions
  # have, and then this revision would be measured with their indexes. So those are rolled back first.
  #
  #   migrate.rb LIBRARY OWN_FOLDER... -- [PATH FILE]...
  #
  # Each library has a file in migrations/, whose `Migrations.run` takes this task.
  class MigrateTask
    # A migration of another revision: its path in that revision, and where it can be read.
    Foreign = Struct.new(:path, :file) do
      def name
        File.basename(path)
      end

      def version
        name.to_i
      end

      def folder
        File.dirname(path)
      end
    end

    # The folders of this revision's migrations, and the foreign migrations with the newest first.
    attr_reader :own_folders, :foreign

    def initialize(arguments)
      @library = arguments.first
      divider = arguments.index("--")
      @own_folders = arguments[1...divider]
      @foreign = arguments.drop(divider + 1).each_slice(2).map { |pair| Foreign.new(*pair) }.sort_by(&:version).reverse
      @report = {"folders" => [], "stuck" => {}, "edited" => []}
    end

    def run
      require_relative "migrations/#{@library}"
      Migrations.run(self)
      Record.announce("migrated", @report)
    end

    def reached(folders)
      @report["folders"].concat(folders)
    end

    def edited(migration)
      @report["edited"] << migration.path
    end

    # Yields a folder that holds this migration alone. It lies as deep as its own, for the sake of `require_relative`.
    def rolling_back(migration)
      folder = File.expand_path("#{migration.folder}_railgauge")
      FileUtils.mkdir_p(folder)
      FileUtils.cp(migration.file, folder)
      yield folder
    rescue StandardError, ScriptError => error
      @report["stuck"][migration.path] = Failure.chain(error).last["class"]
    ensure
      FileUtils.rm_rf(folder)
    end
  end
end

RailgaugeProbe::MigrateTask.new(ARGV.slice!(0..-1)).run
