# frozen_string_literal: true

module Railgauge
  module Onboarding
    # The variables that tune Ruby, its malloc or Puma, as the files that deploy an app set them.
    module DeployedVariables
      # A later file outranks an earlier one, as it does in production.
      FILES = %w[Dockerfile fly.toml config/deploy.yml bin/docker-entrypoint Procfile].freeze #: Array[String]
      NAME = /
        LD_PRELOAD | RUBY_YJIT_ENABLE | RUBYOPT | RUBY_GC_\w+ | MALLOC_CONF | MALLOC_ARENA_MAX |
        WEB_CONCURRENCY | RAILS_MAX_THREADS
      /x #: Regexp
      VALUE = /"[^"\n]*"|'[^'\n]*'|\$\([^)\n]*\)|[^\s"'\\]+/ #: Regexp
      # `NAME=value`, `NAME = "value"`, `NAME: value` or `ENV NAME value`.
      ASSIGNMENT = /(?<![\w${])(#{NAME})(?:=| += *|: +)(#{VALUE})|^ENV +(#{NAME}) +(#{VALUE})/ #: Regexp
      # The entrypoints of Rails 7.2 and 8.0 preload jemalloc only where the variable is not set.
      UNLESS_PRELOADED = /-z +"?\$\{?LD_PRELOAD/ #: Regexp
      STAGE = /^FROM\s+(?:--\S+\s+)*(\S+)(?: +AS +(\S+))?/i #: Regexp

      #: (Outline) -> Hash[String, String]
      def self.of(outline)
        files = FILES.flat_map { |path| outline.files(path) }
        variables = {} #: Hash[String, String]
        files.each do |file|
          text = serving_part(File.basename(file), AppText.read(file))
          kept = variables.select { |name, _| name == "LD_PRELOAD" && text.match?(UNLESS_PRELOADED) }
          variables.merge!(in_text(text), kept)
        end
        variables
      end

      #: (String) -> Hash[String, String]
      def self.in_text(text)
        code = text.gsub(/(^|[ \t])#.*/, "")
        code.scan(ASSIGNMENT).to_h do |captures|
          name, value = Array(captures).compact
          [name.to_s, value.to_s.sub(/\A(["'])(.*)\1\z/, '\2')]
        end
      end

      # What bears on the web server, and not on a build or a job worker.
      #: (String, String) -> String
      def self.serving_part(name, text)
        case name
        when "Dockerfile" then last_stage(text).gsub(/\\\r?\n(\s*#.*\n)*/, " ").lines.grep(/\AENV\s/).join
        when "Procfile" then text.lines.grep(/\Aweb:/).join
        when "deploy.yml" then text[/^env:.*\n(?:[ #].*\n?|\r?\n)*/].to_s
        else text
        end
      end

      # With the stages that it starts from.
      #: (String) -> String
      def self.last_stage(dockerfile)
        by_name = {} #: Hash[String?, String]
        stages = dockerfile.split(/^(?=FROM\s)/i).map do |stage|
          by_name[stage[STAGE, 2] || ""] = "#{by_name[stage[STAGE, 1]]}#{stage}"
        end
        stages.last.to_s
      end
      private_class_method :serving_part, :last_stage
    end
  end
end
