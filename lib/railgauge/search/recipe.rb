# frozen_string_literal: true

module Railgauge
  module Search
    # A variant's settings as lines for a Dockerfile and for config/puma.rb.
    class Recipe
      # What a Dockerfile takes without quotes.
      PLAIN_VALUE = %r{\A[\w./=-]+\z} #: Regexp

      # @rbs @variant: Variant

      #: (Variant) -> void
      def initialize(variant)
        @variant = variant
      end

      # Of the experiment's own variables, only those that are plainly settings.
      #: () -> Hash[String, String]
      def env
        launch = Rubies::Launch.new(@variant, Rubies::Interpreter.for(@variant), folder: "/")
        settings = launch.env.select { |name, _| setting?(name) }
        flags = [*launch.env["RUBYOPT"], *launch.flags]
        settings["RUBYOPT"] = flags.join(" ") if flags.any?
        settings
      end

      #: () -> Array[String]
      def dockerfile
        malloc = Rubies::Malloc::KNOWN[@variant.malloc.to_s]

        lines = [] #: Array[String]
        lines << "RUN apt-get update && apt-get install -y #{malloc[:package]}" if malloc
        env.each { |name, value| lines << "ENV #{name}=#{quote(value)}" }
        lines << "# Rails 7.2 and later turn YJIT on: set config.yjit = false" if @variant.jit == "off"
        lines
      end

      #: () -> Array[String]
      def puma
        server = @variant.server

        lines = [] #: Array[String]
        lines << "workers #{server.workers}" if server.workers
        lines << "threads #{server.threads}, #{server.threads}" if server.threads
        lines
      end

      private

      #: (String) -> bool
      def setting?(name) = name.match?(System::Secrets::SETTING_NAME) && !System::Masking::Names.secret?(name)

      #: (String) -> String
      def quote(value)
        return value if value.match?(PLAIN_VALUE)

        value.dump.gsub("$", "\\$")
      end
    end
  end
end
