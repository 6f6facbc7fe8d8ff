# frozen_string_literal: true

module Railgauge
  module Staging
    # Leads the outside calls of every variant to one server of answers, and has them counted.
    class Answering < Datastores::Resource
      # @rbs! type server = Outside::Wire::Server | Outside::Wire::ServerProcess

      # @rbs @answers: Outside::Answers
      # @rbs @recording: bool
      # @rbs @start_server: (^() -> server)?
      # @rbs @server: server?

      # Nil for a workload that has no answers and may reach no host, which so pays nothing.
      #: (Workload, Outside::Answers, folder: String) -> Answering?
      def self.for(workload, answers, folder:)
        return new(answers) { Outside::Wire::ServerProcess.new(answers, folder:) } unless answers.empty?

        new(answers) if workload.allow.any? { |entry| !entry.start_with?("/") }
      end

      # The block starts the server, when a trial first needs it. With none, calls are only counted.
      #: (Outside::Answers, ?recording: bool) ?{ () -> server } -> void
      def initialize(answers, recording: false, &start_server)
        super("outside calls", &nil)
        @answers = answers
        @recording = recording
        @start_server = start_server
        @server = nil
      end

      # @rbs override
      def start_trial
        ending = server&.ending
        raise MeasureError, "the server that answers outside calls #{ending}" if ending
      end

      # @rbs override
      def probe_settings
        ProbeClient::ProbeSettings.of({
          "watch_calls" => true, "recording" => @recording || nil,
          "answered" => @answers.addresses, "answers_any_host" => @answers.any_host? || nil,
          "answers_port" => server&.port, "answers_token" => server&.token,
          "reachable" => ports.map { |port| "localhost:#{port}" }
        })
      end

      # A recording must make its calls.
      # @rbs override
      def terms = (System::Cache.key(Marshal.dump(@answers)) unless @recording)

      # @rbs override
      def ports = [server&.port].compact

      #: () -> void
      def close = @server&.stop

      private

      #: () -> server?
      def server = @server ||= @start_server&.call
    end
  end
end
