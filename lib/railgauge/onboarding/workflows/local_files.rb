# frozen_string_literal: true

require "json"
require "shellwords"

module Railgauge
  module Onboarding
    module Workflows
      # The settings that an app has on this machine and a fresh clone lacks, and what a workflow puts in their place.
      # Nothing of their contents goes into the workflow.
      class LocalFiles
        SETTINGS = "{config/**/*.{yml,rb},.env,.env.production}" #: String
        DATABASES = "config/database.yml" #: String
        SAMPLE_WORDS = %w[sample example dist template default ci].freeze #: Array[String]
        KEYS = "config/{master.key,credentials/production.key}" #: String
        CODE = "{app,config,lib}/**/*.{rb,yml}" #: String
        NEEDS_KEY = /^[^#\n]*(?:\.credentials\b|\bencrypts\b)/ #: Regexp
        WITHOUT_KEY = "The workflow has no master key, so the app's credentials are empty there. If the app needs " \
          "them, add RAILS_MASTER_KEY from a secret to the step Compare, best for credentials that are not " \
          "production's." #: String

        # @rbs @project: Project
        # @rbs @samples: Hash[String, String?]

        #: (Project) -> void
        def initialize(project)
          @project = project
          @samples = project.ignored(project.files(SETTINGS)).to_h { |path| [path, sample_of(path)] }
        end

        # Lines of shell.
        #: () -> Array[String]
        def commands
          @samples.filter_map do |path, sample|
            next Shellwords.join(["cp", sample, path]) if sample

            "echo '#{JSON.generate({production: database_entries})}' > #{DATABASES}" if path == DATABASES
          end
        end

        #: () -> Array[String]
        def remarks
          lacking = @samples.reject { |_path, sample| sample }.keys - [DATABASES]
          lines = [] #: Array[String]
          lines << without(lacking) if lacking.any?
          lines << WITHOUT_KEY if needs_key?
          lines
        end

        private

        # Such as database.yml.sample or database.example.yml.
        #: (String) -> String?
        def sample_of(path)
          extension = File.extname(path)
          names = SAMPLE_WORDS.flat_map do |word|
            ["#{path}.#{word}", "#{path.delete_suffix(extension)}.#{word}#{extension}"]
          end
          present = names.select { |name| @project.file?(name) }
          (present - @project.ignored(present)).first
        end

        # Rails lays each URL over its entry, so the first is a file only where no URL says otherwise.
        #: () -> Hash[String, Hash[Symbol, String]]
        def database_entries
          names = @project.database_urls.keys.filter_map { |variable| variable[/\A(\w+)_DATABASE_URL/, 1]&.downcase }
          others = names.to_h { |name| [name, {migrations_paths: "db/#{name}_migrate"}] }
          {"primary" => {adapter: "sqlite3", database: "storage/production.sqlite3"}}.merge(others.except("primary"))
        end

        #: (Array[String]) -> String
        def without(paths)
          "git ignores #{paths.join(", ")}, so the workflow runs without. If the app needs one, commit a sample " \
            "beside it, such as #{paths.fetch(0)}.sample, and copy that in the workflow."
        end

        #: () -> bool
        def needs_key?
          return false if @project.ignored(@project.files(KEYS)).empty?

          @project.files(CODE).any? { |path| File.binread(@project.full_path(path)).match?(NEEDS_KEY) }
        end
      end
    end
  end
end
