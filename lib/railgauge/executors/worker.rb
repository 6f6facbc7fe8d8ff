# frozen_string_literal: true

module Railgauge
  module Executors
    # Carries out an order on this host, into a folder of its own.
    class Worker
      PROGRAM = "worker/work.rb" #: String
      HALT = "halt.json" #: String
      # A file with its folder's name and this ending stops a worker. A stored process id could come to mean another.
      STOP = ".stop" #: String

      # @rbs @order: Order
      # @rbs @out: String
      # @rbs @host: String
      # @rbs @progress: Running::Runner::_Progress

      #: (Order, out: String, host: String, progress: Running::Runner::_Progress) -> void
      def initialize(order, out:, host:, progress:)
        @order = order
        @out = out
        @host = host
        @progress = progress
      end

      # Whether it went well. An error is left in the folder, for the controller to raise.
      #: () -> bool
      def call
        load_gems if @order.experiment.workloads.any? { |workload| workload.kind_traits.serves_http }
        Running::Runner.new(local_experiment, out: @out, progress: @progress, share:).call
        true
      rescue StandardError, ScriptError => error
        write_halt(explained(error))
        false
      end

      private

      #: () -> void
      def load_gems
        WorkerGems.load(@order.load_paths) { @progress.note("Installing Railgauge's own gems (once)") }
      end

      #: () -> Share
      def share
        listed = Tasks.round_numbers_by_workload(@order.tasks)
        Share.new(listed:, pilots: @order.pilots, host: @host, elsewhere: Withdrawals.new(File.dirname(@out)))
      end

      # An order has no line numbers, so errors point at the experiment file as a whole.
      #: () -> Experiment
      def local_experiment
        relocation = Relocation.new { |path| local_path(path) }
        experiment = relocation.call(@order.experiment)
        locations = {"" => Location.new(file: @order.source)}
        experiment.with(
          workloads: experiment.workloads.map { |workload| workload.with(locations:) },
          variants: experiment.variants.map { |variant| variant.with(locations:) }
        )
      end

      # What was sent lies beside this copy of Railgauge.
      #: (String) -> String
      def local_path(path)
        return Builtin::FOLDER + path.delete_prefix(@order.builtins) if Relocation.within?(path, @order.builtins)
        return path if @order.sent.none? { |sent| Relocation.within?(path, sent) }

        File.join(File.dirname(ROOT), Parcel::FILES, path)
      end

      #: (Exception) -> Error
      def explained(exception)
        case exception
        when Error then exception
        when SystemCallError then MeasureError.new(exception.message)
        else MeasureError.new("Railgauge has a bug", details: exception.full_message(highlight: false))
        end
      end

      #: (Error) -> void
      def write_halt(error)
        secrets = System::Masking::Known.secrets.with(System::Secrets.of(@order.experiment).values)
        headline = error.explanation.lines.first.to_s.chomp
        texts = {message: headline, hint: error.hint, details: error.details}
        scrubbed = texts.transform_values { |text| text && secrets.scrub(text) }
        halt = Halt.new(host: @host, bad_input: error.is_a?(InputError), variant: error.variant, **scrubbed)
        Store::RecordFile.write(File.join(@out, HALT), halt)
      end
    end
  end
end
