# frozen_string_literal: true

module Railgauge
  # Rewrites every absolute path of an experiment.
  class Relocation
    # @rbs @move: ^(String) -> String

    #: (String, String) -> bool
    def self.within?(path, folder) = "#{path}/".b.start_with?("#{folder.chomp("/")}/".b)

    #: () { (String) -> String } -> void
    def initialize(&move)
      @move = move
    end

    #: (Experiment) -> Experiment
    def call(experiment)
      experiment.with(
        workloads: experiment.workloads.map { |each| moved(each, :root, :scenario, :script, :arguments, :command, :setup, :reset, :server) },
        variants: experiment.variants.map { |each| moved(each, :ruby, :build, :malloc, :requires, :gemfile, :server) }
      )
    end

    private

    #: (Value, *Symbol) -> untyped
    def moved(value, *fields) = value.with(**value.to_h.slice(*fields).transform_values { |inner| within(inner) })

    #: (untyped) -> untyped
    def within(value)
      case value
      when Build then moved(value, :source, :patches)
      when ServerSettings then moved(value, :command)
      when Array then value.map { |inner| within(inner) }
      when String then value.start_with?("/") ? @move.call(value) : value
      else value
      end
    end
  end
end
