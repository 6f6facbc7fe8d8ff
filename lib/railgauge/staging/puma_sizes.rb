# frozen_string_literal: true

module Railgauge
  module Staging
    # Where the app's configuration of Puma differs between variants, gives each the workers and threads of its own.
    # What differs there and cannot take effect is refused.
    class PumaSizes
      KEYS = %i[workers threads preload].freeze #: Array[Symbol]
      OWN_COMMAND_HINT = "let Puma read that file itself, with " \
        "`server: {command: \"puma -C config/puma.rb -b tcp://127.0.0.1:{port}\"}`" #: String

      # @rbs @slots: Array[Slot]
      # @rbs @data: DataProvisioner
      # @rbs @notify: notify
      # @rbs @reports: Hash[Slot, ProbeClient::PumaReport]

      #: (Array[Slot], DataProvisioner, notify: notify) -> void
      def initialize(slots, data, notify:)
        @slots = slots.reject { |slot| slot.server.command }
        @data = data
        @notify = notify
        @reports = {}
      end

      #: () -> Array[Caveat]
      def call
        return [] unless path && differ?(@slots.map { |slot| inputs_of(slot) })

        read_files
        refuse_unused_options
        return [] unless edited? || differing_keys.any?

        @notify.call("Serving each variant as its own #{path} says")
        @reports.each { |slot, report| adopt(slot, report) }
        @slots.product(differing_keys).filter_map { |slot, key| overridden(slot, key) }
      end

      private

      #: () -> String?
      def path = @slots.filter_map { |slot| PumaFile.new(slot).path }.first

      #: (Array[top]) -> bool
      def differ?(values) = values.uniq.size > 1

      # All that the file's result may depend on, but for what counts as a `server` setting.
      #: (Slot) -> [VariantFiles::source, Hash[String, String]]
      def inputs_of(slot) = [slot.source, slot.variant.env.except(*ServerVariables::NAMES)]

      #: () -> bool
      def edited? = differ?(@slots.map { |slot| PumaFile.new(slot).code })

      # A file that is the same in all is not what is being compared, so it need not be readable.
      #: () -> void
      def read_files
        @reports = Lineup.results(@slots) { |slot| PumaFile.new(slot).read(@data) }
      rescue MeasureError
        raise if edited?
      end

      #: () -> Array[Symbol]
      def differing_keys
        servers = @reports.values.map { |report| report.server.to_h }
        KEYS.select { |key| differ?(servers.map { |server| server[key] }.compact) }
      end

      #: () -> void
      def refuse_unused_options
        reports = @reports.values
        names = reports.flat_map { |report| report.unused.keys }.uniq
        name = names.find { |option| differ?(reports.map { |report| report.unused[option] }) }
        name ||= "the least number of threads" if differing_keys.empty? && differ?(reports.map(&:least_threads))
        return unless name

        refuse(@slots.fetch(-1), "differs in #{name}, which Railgauge's Puma does not take", hint: OWN_COMMAND_HINT)
      end

      #: (Slot, ProbeClient::PumaReport) -> void
      def adopt(slot, report)
        slot.configured_server = report.server
        server = slot.server
        return if server.worker_count <= Config::Settings::MAX_WORKERS &&
          server.thread_count <= Config::Settings::MAX_THREADS

        refuse(slot, "asks for #{report.workers} workers of #{report.threads} threads, which is more than Railgauge " \
          "starts", hint: "give the variant a smaller `server`")
      end

      # A variant's own `server` is a choice about that very variant. The workload's would hide the change from all.
      #: (Slot, Symbol) -> Caveat?
      def overridden(slot, key)
        return if slot.server.to_h[key] == slot.configured_server.to_h[key]

        if slot.variant.server.to_h[key].nil?
          refuse(slot, "differs in #{key}, but the workload's `server.#{key}` would hide that",
            hint: "take `#{key}` out of the workload's `server`, or set it on each variant")
        end
        message = "#{path} differs in #{key}, but #{slot.name} sets `server.#{key}`, " \
          "so that change was not measured. Take that setting out to measure it."
        clause = "the change to #{key} in #{path} was not measured"
        Caveat.new(code: "setting_unused", message:, workload: slot.workload.name, variant: slot.name, clause:)
      end

      #: (Slot, String, hint: String) -> bot
      def refuse(slot, problem, hint:)
        message = "#{path} of variant #{slot.name} #{problem}"
        raise InputError.new(message, at: slot.variant.location("ref"), hint:, variant: slot.name)
      end
    end
  end
end
