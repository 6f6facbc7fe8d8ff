# frozen_string_literal: true

module Railgauge
  module Search
    # A variant's settings as lines for a Dockerfile and for config/puma.rb.
    class Recipe
      # @rbs @variant: Variant

      #: (Variant) -> void
      def initialize(variant)
        @variant = variant
      end

      # Of the experiment's own variables, only those that are plainly settings.
      #: () -> Hash[String, String]
      def env
        launch = Rubies::Launch.new(@variant, Rubies::Interpreter.for(@variant), folder: "/")
        flags = [*launch.env["RUBYOPT"], *launch.flags]
        launch.env.select { |name, _| name.match?(System::Secrets::SETTING_NAME) && !name.match?(System::Secrets::NAME) }.merge(flags.empty? ? {} : {"RUBYOPT" => flags.join(" ")})
      end

      #: () -> Array[String]
      def dockerfile
        package = Rubies::Malloc::KNOWN[@variant.malloc.to_s]&.then { |malloc| "RUN apt-get update && apt-get install -y #{malloc[:package]}" }
        rails = "# Rails 7.2 and later turn YJIT on: set config.yjit = false" if @variant.jit == "off"
        [package, *env.map { |name, value| "ENV #{name}=#{value.match?(%r{\A[\w./=-]+\z}) ? value : value.dump.gsub("$", "\\$")}" }, rails].compact
      end

      #: () -> Array[String]
      def puma = [@variant.server.workers&.then { |count| "workers #{count}" }, @variant.server.threads&.then { |count| "threads #{count}, #{count}" }].compact
    end
  end
end
