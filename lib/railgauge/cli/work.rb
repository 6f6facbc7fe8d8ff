# frozen_string_literal: true

require "json"

module Railgauge
  module CLI
    # The program of a worker on another host. Such a host lacks the command line's gems, so this must load none.
    class Work
      # @rbs @out: String
      # @rbs @host: String
      # @rbs @task_index: String?
      # @rbs @console: Console

      # With the index of a task, it does only that one.
      #: (String, String, ?String?) -> void
      def initialize(out, host, task_index = nil)
        @out = File.expand_path(System::Utf8.labelled(out))
        @host = System::Utf8.labelled(host)
        @task_index = task_index
        @console = Console.new
      end

      # Carries out the order that comes as JSON, and says whether that went well.
      #: (IO) -> bool
      def call(input)
        order = read_order(input)
        @console.hide_secrets_of(order.experiment)
        watch_for_stop_file unless @task_index
        Executors::Worker.new(order, out: @out, host: @host, progress: self).call
      rescue SignalException => signal
        note("Stopped by SIG#{Signal.signame(signal.signo)}")
        false
      end

      #: (String, ?code: Symbol?) -> void
      def note(text, code: nil) = @console.tell(text)

      #: (Run) -> void
      def update(run)
        round = run.rounds.fetch(-1)
        note("#{round.workload} round #{round.number} is done")
      end

      private

      #: (IO) -> Order
      def read_order(input)
        order = Store::Records.load(Order, JSON.parse(System::Utf8.labelled(input.read)))
        task_index = @task_index
        return order unless task_index

        order.with(tasks: [order.tasks.fetch(Integer(task_index))])
      end

      #: () -> void
      def watch_for_stop_file
        stop_file = @out + Executors::Worker::STOP
        Thread.new do
          sleep(1) until File.exist?(stop_file)
          Process.kill(:TERM, Process.pid)
        end
      end
    end
  end
end
