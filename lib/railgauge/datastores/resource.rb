# frozen_string_literal: true

module Railgauge
  module Datastores
    # Something that one variant's trials need beside their program, such as a copy of a database. A subclass overrides
    # what applies to it.
    class Resource
      # What it stands for. The resources of different variants that stand for the same thing have the same key.
      attr_reader :key #: String

      #: (String) -> void
      def initialize(key)
        @key = key
      end

      # Sets about the work of `start_trial` without waiting for it, so that several variants' resources do it at once.
      #: () -> void
      def prepare_trial = nil

      # Brings it to the state that every trial starts from.
      #: () -> void
      def start_trial = nil

      # It may be called when no trial is under way.
      #: () -> void
      def stop_trial = nil

      # Makes what it holds now the start of every trial, for itself and for its twins in other variants.
      #: (Array[Resource]) -> void
      def keep_as_start(_twins) = nil

      # What resources have in common if they can share a start although their addresses differ.
      #: () -> Object?
      def origin = nil

      # What about it bears on the result of any step of set-up, or nil if no result may come from the cache.
      #: () -> String?
      def terms = ""

      # Variables that lead the program to it.
      #: () -> Hash[String, String]
      def env = {}

      #: () -> ProbeClient::ProbeSettings
      def probe_settings = ProbeClient::ProbeSettings.new

      # A connection to one of these is private to the trial.
      #: () -> Array[Integer]
      def ports = []

      # Processes whose CPU time and memory count as the program's.
      #: () -> Array[Integer]
      def measured_pids = []

      # Whether it is still at work on the last turn, so that the next variant must wait.
      #: () -> bool
      def busy? = false
    end
  end
end
