# frozen_string_literal: true

module Railgauge
  module Staging
    # The variables by which Puma and the usual config/puma.rb size a server. They count as `server` settings.
    module ServerVariables
      WORKERS = "WEB_CONCURRENCY" #: String
      THREADS = %w[RAILS_MAX_THREADS PUMA_MAX_THREADS].freeze #: Array[String]
      NAMES = [WORKERS, *THREADS].freeze #: Array[String]

      # As for Puma, "auto" is a worker for each core.
      #: (Hash[String, String]) -> ServerSettings
      def self.settings(env)
        workers = auto?(env) ? System::Platform.current.usable_core_count : whole_number(env[WORKERS])
        ServerSettings.new(workers:, threads: THREADS.filter_map { |name| whole_number(env[name]) }.first)
      end

      #: (Hash[String, String]) -> bool
      def self.auto?(env) = env[WORKERS].to_s.strip == "auto"

      #: (String?) -> Integer?
      def self.whole_number(text) = Integer(text.to_s, 10, exception: false)
    end
  end
end
