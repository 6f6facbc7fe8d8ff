# frozen_string_literal: true

module Railgauge
  # What a controller asks of a worker on another host.
  # It holds the experiment's secrets, so no run folder keeps it.
  class Order < Value
    defaults sent: [], load_paths: [], builtins: Builtin::FOLDER

    attr_reader :experiment #: Experiment
    # The experiment file.
    attr_reader :source #: String
    attr_reader :pilots #: Array[Pilot]
    # Each is a workload and a round's number, or 0 for its pilot.
    attr_reader :tasks #: Array[[String, Integer]]
    # The controller's files and folders of which the host has a copy.
    attr_reader :sent #: Array[String]
    # Where the controller has the gems that a worker needs, if the host sees the same files.
    attr_reader :load_paths #: Array[String]
    # Where the controller has the built-in workloads.
    attr_reader :builtins #: String
  end
end
