# frozen_string_literal: true

module Railgauge
  module Config
    # Checks the keys of one entry of `workloads`, and makes a Workload of them.
    class WorkloadReader
      # The keys that say what runs. An entry has one of them.
      PROGRAM_KEYS = %w[builtin app script command suite].freeze #: Array[String]

      # @rbs @folder: Folder
      # @rbs @name: String
      # @rbs @section: Section

      #: (Folder, String, Node) -> void
      def initialize(folder, name, node)
        @folder = folder
        @name = name
        @section = Section.new(Field.new(node, "workload #{Wording.quote(name)}"), Keys::WORKLOAD)
      end

      # A suite, a family of built-in workloads, or counts of Ractors give several.
      #: () -> Array[Workload]
      def read
        refuse_rival_programs
        programs = read_programs
        IdleKeys.new(@section).check_kinds(programs.map(&:kind_traits).uniq)
        workloads = programs.map { |program| configure(program, among: programs) }
        workloads.flat_map { |workload| RactorsReader.expand(workload, @section["ractors"]) }
      end

      private

      #: () -> void
      def refuse_rival_programs
        key, rival = PROGRAM_KEYS.select { |program_key| @section.key?(program_key) }
        @section.refuse_both(key, rival) if key && rival
        @section.refuse_both("builtin", "preset")
      end

      # Workloads that know what runs, and nothing yet of how.
      #: () -> Array[Workload]
      def read_programs
        if (field = @section["builtin"])
          SuiteReader.family(@name, field)
        elsif (field = @section["suite"])
          SuiteReader.new(@folder, @section).read(field)
        elsif (field = @section["script"])
          [ScriptReader.new(@folder, @section).read(@name, field)]
        elsif (field = @section["command"])
          [CommandReader.new(@folder, @section).read(@name, field)]
        else
          [AppReader.new(@folder, @section).read(@name)]
        end
      end

      #: (Workload, among: Array[Workload]) -> Workload
      def configure(program, among:)
        workload = LoadReader.new(@section, program.kind_traits).apply_to(program)
        workload = with_settings(workload)
        workload = AppReader.new(@folder, @section).add_traffic(workload) if workload.kind_traits.serves_http
        primary = @section.read("primary") { |field| Primaries.readable(field, workload, among:) }
        ExperimentFile.with_recording(workload.with(primary:, locations: @section.locations))
      end

      # One line for each key that sets one field. A key that is not given leaves the field as it is.
      #: (Workload) -> Workload
      def with_settings(workload)
        given = {
          build: @section.read("build") { |field| Words.commands(field) },
          setup: @section.read("setup") { |field| Words.commands(field) },
          reset: @section.read("reset") { |field| Words.commands(field) },
          allow: @section.read("allow") { |field| AllowReader.new(@folder).read(field) },
          ignore: @section.read("ignore") { |field| Patterns::IgnoreReader.read(field) },
          database_latency_seconds: @section.read("database_latency") { |field| Databases::LatencyReader.read(field) },
          rows: @section.read("rows") { |field| Databases::RowsReader.read(field) },
          jobs: @section["jobs"]&.choice(Workload::JOBS),
          shared_cache: @section["shared_cache"]&.boolean,
          env: @section.read("env") { |field| Settings.env(field) },
          server: @section.read("server") { |field| Settings.server(field) },
          boot_timeout_seconds: @section["boot_timeout"]&.seconds,
          request_timeout_seconds: @section[workload.kind_traits.timeout_key]&.seconds,
          shared_database: @section["shared_database"]&.boolean
        }
        Databases::RowsReader.check(workload.with(**given.compact), at: @section["rows"]&.location)
      end
    end
  end
end
