# frozen_string_literal: true

module Railgauge
  module Onboarding
    # Names at once all that an app's files show to be missing, so that nobody learns of it after minutes of installing.
    class Prerequisites
      REQUIRES_KEY = /^\s*config\.require_master_key\s*=\s*true/ #: Regexp
      KEY_FILES = "config/{master,credentials/production}.key" #: String
      BUNDLES_JAVASCRIPT = /^\s*gem\W+(jsbundling-rails|cssbundling-rails|vite_rails|webpacker|shakapacker)["']/ #: Regexp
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
        problems = [missing_database_settings, missing_master_key, missing_node].compact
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

      #: () -> String?
      def missing_node
        return if @outline.files("package.json").empty? || !any_file?("{Gemfile,gems.rb}", BUNDLES_JAVASCRIPT)
        return if @outline.files(MANIFESTS).any? || %w[node bun].any? { |name| System::Executable.find(name) }

        "its JavaScript cannot be built: install Node.js"
      end

      #: (String, Regexp) -> bool
      def any_file?(pattern, text) = @outline.files(pattern).any? { |file| AppText.read(file).match?(text) }
    end
  end
end
