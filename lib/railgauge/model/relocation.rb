# frozen_string_literal: true

module Railgauge
  # Rewrites every absolute path of an experiment.
  class Relocation
    # @rbs @move: ^(String) -> String

    # Whether a path is that folder or lies below it. Bytes are compared, as a path need not be valid text.
    #: (String, String) -> bool
    def self.within?(path, folder) = "#{path}/".b.start_with?("#{folder.chomp("/")}/".b)

    # The block gives the new place of one absolute path.
    #: () { (String) -> String } -> void
    def initialize(&move)
      @move = move
    end

    #: (Experiment) -> Experiment
    def call(experiment)
      experiment.with(
        workloads: experiment.workloads.map { |workload| move_workload(workload) },
        variants: experiment.variants.map { |variant| move_variant(variant) }
      )
    end

    private

    #: (Workload) -> Workload
    def move_workload(workload)
      workload
        .with_each_file { |path| move_word(path) }
        .with_each_command { |words| move_words(words) }
        .with(arguments: move_words(workload.arguments), allow: move_words(workload.allow))
    end

    #: (Variant) -> Variant
    def move_variant(variant)
      variant.with(
        ruby: move_word(variant.ruby),
        build: move_build(variant.build),
        malloc: move_word(variant.malloc),
        requires: move_words(variant.requires),
        server: move_server(variant.server),
        gemfile: move_word(variant.gemfile),
        patch: move_word(variant.patch)
      )
    end

    #: (Build?) -> Build?
    def move_build(build)
      return unless build

      build.with(source: move_word(build.source), patches: move_words(build.patches))
    end

    #: (ServerSettings) -> ServerSettings
    def move_server(server) = server.with(command: move_words(server.command))

    #: (Array[String]?) -> Array[String?]?
    def move_words(words) = words&.map { |word| move_word(word) }

    # A name, a URL or a flag stays as it is.
    #: (String?) -> String?
    def move_word(word)
      return word unless word&.start_with?("/")

      @move.call(word)
    end
  end
end
