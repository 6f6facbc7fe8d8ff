# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Workflows
      # How a workflow installs an app's JavaScript packages.
      class Javascript < Value
        # Node has not come with Corepack since version 25.
        COREPACK = ["npm install --global --force corepack", "corepack enable"].freeze #: Array[String]
        BUN = ["bun install --frozen-lockfile"].freeze #: Array[String]
        # By the file that tells the package manager. The first that is there counts.
        COMMANDS = {
          "bun.lock" => BUN,
          "bun.lockb" => BUN,
          ".yarnrc.yml" => [*COREPACK, "yarn install --immutable"],
          "yarn.lock" => ["yarn install --frozen-lockfile"],
          "pnpm-lock.yaml" => [*COREPACK, "pnpm install --frozen-lockfile"],
          "package-lock.json" => ["npm ci"]
        }.freeze #: Hash[String, Array[String]]
        WITHOUT_LOCK = ["npm install --no-package-lock"].freeze #: Array[String]
        VERSION_FILES = %w[.node-version .nvmrc].freeze #: Array[String]

        # Paths start from the repository's top. In a workspace, this one lies above the app's.
        attr_reader :folder #: String
        attr_reader :commands #: Array[String]
        attr_reader :version_file #: String?

        # Nil if it has none.
        #: (Project) -> Javascript?
        def self.for(project)
          return unless project.file?("package.json")

          sign = nearest(project, COMMANDS.keys)
          version_file = nearest(project, VERSION_FILES)
          new(
            folder: sign ? File.dirname(sign) : project.folder,
            commands: sign ? COMMANDS.fetch(File.basename(sign)) : WITHOUT_LOCK,
            version_file:
          )
        end

        #: (Project, Array[String]) -> String?
        def self.nearest(project, names)
          present = project.ways_up.product(names).map(&:join).select { |path| project.file?(path) }
          (present - project.ignored(present)).first&.then { |path| project.from_top(path) }
        end
        private_class_method :nearest

        #: () -> bool
        def bun? = commands == BUN
      end
    end
  end
end
