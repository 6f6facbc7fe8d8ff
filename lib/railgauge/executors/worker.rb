# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Executors
    # Carries out an order on this host, into a folder of its own.
    class Worker
      PROGRAM = "worker/work.rb" #: String
      HALT = "halt.json" #: String
      # A file with its folder's name and this ending stops a worker. A stored process id could come to mean another process.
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
        load_client if @order.experiment.workloads.any? { |workload| workload.kind_traits.serves_http }
        listed = @order.tasks.group_by(&:first).transform_values { |tasks| tasks.map(&:last) - [0] }
        Running::Runner.new(experiment, out: @out, progress: @progress, share: Share.new(listed:, pilots: @order.pilots, host: @host)).call
        true
      rescue Error => error
        halt(error.explanation.lines.first.to_s.chomp, error.hint, error.details, bad_input: error.is_a?(InputError))
      rescue SystemCallError => error
        halt(error.message, nil, nil, bad_input: false)
      rescue StandardError, ScriptError => error
        halt("Railgauge has a bug", nil, error.full_message(highlight: false), bad_input: false)
      end

      private

      #: (String, String?, String?, bad_input: bool) -> false
      def halt(message, hint, details, bad_input:)
        secrets = System::Secrets.of(@order.experiment)
        texts = {message:, hint:, details:}.transform_values { |text| text && secrets.scrub(text) }
        Store::RecordFile.write(File.join(@out, HALT), Halt.new(host: @host, bad_input:, **texts))
        false
      end

      #: () -> Experiment
      def experiment
        moved = Relocation.new { |path| own_path(path) }.call(@order.experiment)
        locations = {"" => Location.new(file: @order.source)}
        moved.with(workloads: moved.workloads.map { |each| each.with(locations:) }, variants: moved.variants.map { |each| each.with(locations:) })
      end

      # What was sent lies beside this copy of Railgauge.
      #: (String) -> String
      def own_path(path)
        return Builtin::FOLDER + path.delete_prefix(@order.builtins) if Relocation.within?(path, @order.builtins)

        (@order.sent.any? { |sent| Relocation.within?(path, sent) }) ? File.join(File.dirname(ROOT), Parcel::FILES, path) : path
      end

      # The HTTP parser is the one gem that measuring needs. Where the host lacks it, it goes to the cache like an app's gems.
      #: () -> void
      def load_client
        $LOAD_PATH.concat(@order.load_paths)
        require "llhttp"
      rescue LoadError
        System::Scratch.open do |folder|
          FileUtils.cp(File.join(ROOT, "worker/Gemfile"), folder)
          ruby = Rubies::Interpreter.describe(RbConfig.ruby, nil)
          bundle = Rubies::BundleInstaller.new(ruby, File.join(folder, "Gemfile")).call { @progress.note("Installing Railgauge's HTTP parser (once)") }
          $LOAD_PATH.unshift(*bundle.load_paths.fetch("llhttp"))
        end
      end
    end
  end
end
