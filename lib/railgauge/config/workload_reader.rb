# frozen_string_literal: true

module Railgauge
  module Config
    # Checks the keys of one workload and makes a Workload of them.
    class WorkloadReader
      # A line break, or a second path after a space or a comma. A query may hold commas of its own.
      SEVERAL_PATHS = %r{\p{Cc}| /|\A[^?]*,/} #: Regexp

      PROGRAMS = %w[builtin app script command suite].freeze #: Array[String]
      # The keys that only some kinds of workload have a use for.
      HOMES = {
        %w[paths scenario preset users rate keep_alive bootsnap server request_timeout actions] => %w[app], %w[dir iterations timeout] => %w[script command],
        %w[boot_timeout] => %w[app script], %w[arguments] => %w[script], %w[extract checksum] => %w[command], %w[only category] => %w[suite]
      }.freeze #: Hash[Array[String], Array[String]]

      # @rbs @folder: Folder

      #: (Folder) -> void
      def initialize(folder)
        @folder = folder
      end

      # A suite, or a family of built-in workloads, gives several.
      #: (String, Node) -> Array[Workload]
      def read(name, node)
        field = Field.new(node, "workload #{Wording.quote(name)}")
        section = Section.new(field, Keys::WORKLOAD)
        programs = programs(name, section)
        refuse_idle_keys(section, programs)
        programs.map do |program|
          workload = program.with(locations: section.locations, **LoadReader.new(section, program.kind).read, **settings(section, program))
          workload = served(workload, field, section) if workload.kind_traits.serves_http
          workload.with(primary: section.read("primary") { |primary| Primaries.readable(primary, workload, among: programs) })
        end
      end

      private

      #: (String, Section) -> Array[Workload]
      def programs(name, section)
        PROGRAMS.combination(2) { |one, other| section.refuse_both(one.to_s, other.to_s) }
        section.refuse_both("builtin", "preset")
        section.read("builtin") { |field| SuiteReader.family(name, field) } ||
          section.read("suite") { |field| SuiteReader.new(@folder, section).read(field) } ||
          section.read("script") { |field| [ProgramReader.new(@folder, section).script(name, field)] } ||
          section.read("command") { |field| [ProgramReader.new(@folder, section).command(name, field)] } ||
          [Workload.new(name:, root: root(section.fetch("app", hint: "add `app:` with the folder of your app, `script:`, `command:`, or `builtin: forum`")))]
      end

      #: (Section, Array[Workload]) -> void
      def refuse_idle_keys(section, programs)
        kinds = programs.map(&:kind).uniq
        HOMES.each do |keys, homes|
          next if kinds.intersect?(homes) || homes.any? { |home| section[home] }

          field = keys.filter_map { |key| section[key] }.first or next
          field.refuse("`#{field.label}` has no effect on this #{kinds.join(" or ")}", hint: "it goes with `#{homes.join("` or `")}`#{"; write `iterations`" if field.label == "actions"}")
        end
        section["dir"]&.refuse("a built-in workload or a suite has its own folder", hint: "remove `dir`") if section["builtin"] || section["suite"]
      end

      #: (Workload, Field, Section) -> Workload
      def served(workload, field, section)
        workload = (section.read("preset") { |preset| with_preset(workload, preset, section) } || workload).with(**traffic(section))
        return workload if workload.scenario || workload.paths.any?

        field.refuse("#{field.label} has neither `paths` nor `scenario`", hint: "add `paths: [/]` to request the home page")
      end

      #: (Field) -> String
      def root(field)
        if field.text.include?("://")
          field.refuse("app must be a folder, not a URL",
            hint: "Railgauge starts the app itself: name the folder with config.ru")
        end
        found = @folder.find(field)
        found = File.dirname(found) if File.basename(found) == "config.ru" && File.file?(found)
        return found if File.file?(File.join(found, "config.ru"))

        field.expected("a folder with config.ru", hint: "there is no #{File.join(found, "config.ru")}")
      end

      # Whatever the file says wins over the preset.
      #: (Workload, Field, Section) -> Workload
      def with_preset(workload, field, section)
        preset = Preset::TABLE.fetch(field.choice(Preset::TABLE.keys))
        unless File.file?(File.join(workload.root, preset.mark))
          field.refuse("#{workload.root} is not an installation of #{preset.name}", hint: "it has no #{preset.mark}; point `app` at one")
        end
        loaded = {server: workload.server.over(preset.server), users: section["users"] ? workload.users : preset.users}
        workload.with(
          preset: preset.name, scenario: preset.scenario, env: preset.env.merge(workload.env), setup: [*workload.setup, ["ruby", preset.seeds]],
          **(workload.concurrent? ? loaded : {})
        )
      end

      #: (Section) -> Hash[Symbol, untyped]
      def traffic(section)
        section.refuse_both("paths", "scenario")
        section.read("paths") { |field| {paths: field.filled_list.map { |item| url_path(item) }, scenario: nil} } ||
          section.read("scenario") { |field| {scenario: @folder.file(field)} } || {}
      end

      # Gives the path as a browser would send it: without a fragment, and with spaces and accents escaped.
      #: (Field) -> String
      def url_path(field)
        path = field.text
        unless path.match?(%r{\A/(?![/\\])})
          field.refuse("each of `paths` must be a path on the app, starting with one `/`",
            hint: "write it like `/products/1`, with no host: Railgauge starts the app itself")
        end
        field.expected("one path in each item", hint: "write a list, like `[/, /products]`") if path.match?(SEVERAL_PATHS)
        path.sub(/#.*/, "").gsub(/[^!-~]|["<>]/) { |character| character.bytes.map { |byte| format("%%%02X", byte) }.join }
      end

      #: (Section, Workload) -> Hash[Symbol, untyped]
      def settings(section, workload)
        {
          setup: section.read("setup") { |field| Words.commands(field) },
          reset: section.read("reset") { |field| Words.commands(field) },
          shared_cache: section["shared_cache"]&.boolean,
          env: section.read("env") { |field| Settings.env(field) },
          server: section.read("server") { |field| Settings.server(field) },
          boot_timeout_seconds: section["boot_timeout"]&.seconds,
          request_timeout_seconds: section[workload.kind_traits.serves_http ? "request_timeout" : "timeout"]&.seconds,
          shared_database: section["shared_database"]&.boolean
        }.compact
      end
    end
  end
end
