# frozen_string_literal: true

module Railgauge
  module Onboarding
    # Names at once all that an app's files show to be missing, so that nobody learns of it after minutes of installing.
    class Prerequisites
      REQUIRES_KEY = /^\s*config\.require_master_key\s*=\s*true/ #: Regexp
      KEY_FILES = "config/{master,credentials/production}.key" #: String
      BUNDLES_JAVASCRIPT = /^\s*gem\W+((js|css)bundling-rails|vite_rails|webpacker|shakapacker)["']/ #: Regexp
      NEEDS_PACKAGES = /"(dependencies|devDependencies)"\s*:\s*\{\s*"/ #: Regexp
      INSTALLED_PACKAGES = %w[node_modules .pnp.cjs].freeze #: Array[String]
      # By their lock files.
      PACKAGE_MANAGERS = {
        "bun.lock" => "bun", "bun.lockb" => "bun", "yarn.lock" => "yarn", "pnpm-lock.yaml" => "pnpm"
      }.freeze #: Hash[String, String]
      MANIFESTS = Staging::Preparation::MANIFESTS #: String

      # @rbs @outline: Outline

      #: (Outline) -> void
      def initialize(outline)
        @outline = outline
      end

      # Yields a warning for each thing that is only likely to be missing.
      #: () { (String) -> void } -> void
      def check(&notify)
        [Databases::Forecast.new(@outline).warning, missing_compiler].compact.each(&notify)
        problems = [missing_database_settings, missing_master_key, *missing_for_javascript].compact
        return if problems.empty?

        list = problems.map { |problem| "\n  - #{problem}" }.join
        raise InputError, "#{File.basename(@outline.root)} is not ready to run:#{list}"
      end

      private

      #: () -> String?
      def missing_compiler
        missing = %w[cc make].reject { |name| System::Executable.find(name) }
        "Native gems cannot be compiled without #{missing.join(" and ")}" if missing.any?
      end

      #: () -> String?
      def missing_database_settings
        return if !@outline.active_record? || @outline.database?

        sample = @outline.files("config/database*{sample,example,dist,template,default}*").min
        copy = "run `cp config/#{File.basename(sample)} config/database.yml`" if sample
        "config/database.yml is missing: #{copy || "write one with development's database"}, or export DATABASE_URL"
      end

      #: () -> String?
      def missing_master_key
        return if ENV.key?("RAILS_MASTER_KEY") || @outline.files(KEY_FILES).any?
        return unless any_file?("config/{application,environments/production}.rb", REQUIRES_KEY)
        return if any_file?(".env{,.local,.production,.production.local}", /^\s*(export\s+)?RAILS_MASTER_KEY\b/)

        "production sets `require_master_key`: add config/master.key, or export RAILS_MASTER_KEY"
      end

      #: () -> Array[String?]
      def missing_for_javascript
        bundled = @outline.files("package.json").any? && any_file?("{Gemfile,gems.rb}", BUNDLES_JAVASCRIPT)
        (bundled && @outline.files(MANIFESTS).empty?) ? [missing_node, missing_packages] : []
      end

      #: () -> String?
      def missing_node
        "its JavaScript cannot be built: install Node.js" if %w[node bun].none? { |name| System::Executable.find(name) }
      end

      # A run installs none, since the copy has no network.
      #: () -> String?
      def missing_packages
        return if !any_file?("package.json", NEEDS_PACKAGES) || nearest(INSTALLED_PACKAGES)

        manager = PACKAGE_MANAGERS.fetch(nearest(PACKAGE_MANAGERS.keys).to_s, "npm")
        "its JavaScript packages are not installed: run `#{manager} install`"
      end

      # The first of these names that the app's folder has, or else one above it, as in a workspace.
      #: (Array[String]) -> String?
      def nearest(names)
        @outline.folders_upward.product(names).find { |folder, name| File.exist?(File.join(folder, name)) }&.last
      end

      #: (String, Regexp) -> bool
      def any_file?(pattern, text) = @outline.files(pattern).any? { |file| AppText.read(file).match?(text) }
    end
  end
end
