# frozen_string_literal: true

module Railgauge
  module Config
    # Reads the keys that say where an app is, and what its users ask of it.
    class AppReader
      ON_THE_APP = %r{\A/(?![/\\])} #: Regexp
      # A line break, or a second path after a space or a comma. A query may hold commas of its own.
      SEVERAL_PATHS = %r{\p{Cc}| /|\A[^?]*,/} #: Regexp
      ESCAPED_BY_BROWSERS = /[^!-~]|["<>]/ #: Regexp

      # @rbs @folder: Folder
      # @rbs @section: Section

      #: (Folder, Section) -> void
      def initialize(folder, section)
        @folder = folder
        @section = section
      end

      #: (String) -> Workload
      def read(name)
        hint = "add `app:` with the folder of your app, `script:`, `command:`, or `builtin: forum`"
        Workload.new(name:, root: root(@section.fetch("app", hint:)))
      end

      # The file's own `paths` or `scenario` win over the scenario of a preset or a built-in app.
      #: (Workload) -> Workload
      def add_traffic(workload)
        preset = @section.read("preset") { |field| preset(field, workload.root) }
        workload = with_preset(workload, preset) if preset
        workload = with_own_traffic(workload)
        return workload if workload.scenario || workload.paths.any?

        @section.refuse("#{@section.label} has neither `paths` nor `scenario`",
          hint: "add `paths: [/]` to request the home page")
      end

      private

      #: (Field) -> String
      def root(field)
        if field.text.include?("://")
          field.refuse("app must be a folder, not a URL",
            hint: "Railgauge starts the app itself: name the folder with config.ru")
        end
        path = @folder.find(field)
        return File.dirname(path) if File.basename(path) == "config.ru" && File.file?(path)

        rackup = File.join(path, "config.ru")
        field.expected("a folder with config.ru", hint: "there is no #{rackup}") unless File.file?(rackup)
        path
      end

      #: (Field, String) -> Preset
      def preset(field, root)
        preset = Preset::TABLE.fetch(field.choice(Preset::TABLE.keys))
        return preset if File.file?(File.join(root, preset.mark))

        field.refuse("#{root} is not an installation of #{preset.name}",
          hint: "it has no #{preset.mark}; point `app` at one")
      end

      # Whatever the file says wins over the preset.
      #: (Workload, Preset) -> Workload
      def with_preset(workload, preset)
        seeded = workload.with(
          preset: preset.name,
          scenario: preset.scenario,
          env: preset.env.merge(workload.env),
          setup: [*workload.setup, ["ruby", preset.seeds]]
        )
        return seeded unless workload.concurrent?

        users = @section.key?("users") ? workload.users : preset.users
        seeded.with(server: workload.server.over(preset.server), users:)
      end

      #: (Workload) -> Workload
      def with_own_traffic(workload)
        @section.refuse_both("paths", "scenario")
        if (paths = @section["paths"])
          workload.with(paths: paths.filled_list.map { |item| url_path(item) }, scenario: nil)
        elsif (scenario = @section["scenario"])
          workload.with(scenario: @folder.find_file(scenario))
        else
          workload
        end
      end

      #: (Field) -> String
      def url_path(field)
        path = field.text
        unless path.match?(ON_THE_APP)
          field.refuse("each of `paths` must be a path on the app, starting with one `/`",
            hint: "write it like `/products/1`, with no host: Railgauge starts the app itself")
        end
        if path.match?(SEVERAL_PATHS)
          field.expected("one path in each item", hint: "write a list, like `[/, /products]`")
        end
        as_a_browser_sends(path)
      end

      # Without a fragment, and with spaces and accents escaped.
      #: (String) -> String
      def as_a_browser_sends(path)
        without_fragment = path.sub(/#.*/, "")
        without_fragment.gsub(ESCAPED_BY_BROWSERS) do |character|
          character.bytes.map { |byte| format("%%%02X", byte) }.join
        end
      end
    end
  end
end
