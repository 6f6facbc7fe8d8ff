# frozen_string_literal: true

require "json"

module Railgauge
  module CLI
    # The program of a worker on another host. It loads none of the command line's gems.
    class Work
      # @rbs @out: String
      # @rbs @host: String
      # @rbs @task: String?
      # @rbs @console: Console

      # With the index of a task, it does only that one.
      #: (String, String, ?String?) -> void
      def initialize(out, host, task = nil)
        @out = File.expand_path(Config::Folder.utf8(out))
        @host = Config::Folder.utf8(host)
        @task = task
        @console = Console.new
      end

      #: (IO) -> bool
      def call(input)
        order = Store::Records.load(Order, JSON.parse(Config::Folder.utf8(input.read)))
        order = @task&.then { |index| order.with(tasks: [order.tasks.fetch(Integer(index))]) } || order
        @console.secrets = System::Secrets.of(order.experiment)
        watch unless @task
        Executors::Worker.new(order, out: @out, host: @host, progress: self).call
      rescue SignalException => signal
        note("Stopped by SIG#{Signal.signame(signal.signo)}")
        false
      end

      #: (String, ?code: Symbol?) -> void
      def note(text, code: nil) = @console.tell(text)

      #: (Run) -> void
      def update(run) = note("#{run.rounds.fetch(-1).workload} round #{run.rounds.fetch(-1).number} is done")

      private

      #: () -> void
      def watch
        Thread.new do
          sleep(1) until File.exist?(@out + Executors::Worker::STOP)
          Process.kill(:TERM, Process.pid)
        end
      end
    end
  end
end
