# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # One line on what a variant's own processes said that they ran with: the proof of its setting.
      class SetupLine
        SHORT_COMMIT = 10 #: Integer
        MOST_TABLES = 3 #: Integer

        # @rbs @setup: Setup

        #: (Setup) -> void
        def initialize(setup)
          @setup = setup
        end

        # Empty if nothing is known.
        #: () -> String
        def to_s
          parts = [commit, ruby, jit, malloc_with_version, gc, rails, server, database_latency, rows].compact
          parts.map { |part| Text.safe(part) }.join(" · ")
        end

        #: () -> String?
        def malloc = (@setup.malloc == "system") ? "system malloc" : @setup.malloc

        private

        #: () -> String?
        def malloc_with_version
          version = @setup.malloc_version
          version ? "#{malloc} (#{version})" : malloc
        end

        #: () -> String?
        def commit
          revision = @setup.revision
          "commit #{revision[0, SHORT_COMMIT]}" if revision
        end

        # The description starts with the engine and its version, which for JRuby is not `ruby_version`.
        #: () -> String?
        def ruby
          name = Text.safe(@setup.ruby.to_s)[/\A\S+ \S+/]
          name ||= "ruby #{@setup.ruby_version}" if @setup.ruby_version
          return unless name

          without_patch_level = name.sub(/p\d+\z/, "")
          without_patch_level.sub(/\Aj?ruby/, {"ruby" => "Ruby", "jruby" => "JRuby"})
        end

        #: () -> String?
        def jit
          name = @setup.jit&.upcase
          case name
          when "OFF" then "JIT off"
          when "JVM", "GRAAL" then "#{name} JIT"
          else name
          end
        end

        #: () -> String?
        def gc
          settings = @setup.gc.to_a.map { |key, value| "#{key}=#{value}" }
          "GC #{settings.join(" ")}" if settings.any?
        end

        #: () -> String?
        def rails
          version = @setup.gems&.fetch("railties", nil)
          words = [version, @setup.rails_env].compact
          "Rails #{words.join(" ")}" if words.any?
        end

        #: () -> String?
        def database_latency
          seconds = @setup.database_latency
          "database latency #{format("%g", seconds * 1000)} ms" if seconds
        end

        #: () -> String?
        def rows
          tables = @setup.rows.to_a.map { |table, count| "#{Numbers.grouped(count)} #{table}" }
          return if tables.empty?

          more = " and #{Numbers.count(tables.size - MOST_TABLES, "more table")}" if tables.size > MOST_TABLES
          "grown to #{tables.first(MOST_TABLES).join(", ")}#{more}"
        end

        #: () -> String?
        def server
          server = @setup.server
          return if server.nil? || server.to_stored.empty?

          workers = server.workers.to_i
          threads = server.threads.to_i
          parts = [[server.name&.capitalize, server.version].compact.join(" ")]
          parts << Numbers.count(workers, "worker") if workers.positive?
          parts << Numbers.count(threads, "thread") if threads.positive?
          parts.join(", ")
        end
      end
    end
  end
end
