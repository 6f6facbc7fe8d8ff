# frozen_string_literal: true

require "json"

module Railgauge
  module Store
    # Undoes the masking of a stored experiment, with the values of the file that it came from. All else stays as it
    # was measured, such as what the command line said in place of the file.
    class Restoration
      # @rbs @plan: Plan
      # @rbs @written: Experiment?

      # `written` is for a caller that still has the whole experiment.
      #: (Plan, ?written: Experiment?) -> void
      def initialize(plan, written: nil)
        @plan = plan
        @written = written
      end

      #: () -> Experiment
      def experiment
        stored = @plan.experiment
        workloads = stored.workloads.map do |workload|
          workload.with(**unmasked_fields(workload) { |experiment| origin_of(workload, experiment) })
        end
        variants = stored.variants.map do |variant|
          variant.with(**unmasked_fields(variant) { |experiment| namesake_of(variant, experiment) })
        end
        stored.with(workloads:, variants:)
      end

      private

      # The block finds the same value in an experiment. It must mask to what was stored, or it is another.
      #: (Value) { (Experiment) -> Value? } -> Hash[Symbol, Object?]
      def unmasked_fields(stored)
        record = Records.dump(stored)
        names = record.keys.select { |name| JSON.generate(record[name]).include?(System::Secrets::MASK) }
        return {} if names.empty?

        whole = yield written
        masked = yield Redaction.new(written).masked
        refuse unless whole && masked && Records.dump(masked).slice(*names) == record.slice(*names)

        whole.to_h.slice(*names.map(&:to_sym))
      end

      # A run adds workloads under load, and one for each report of a benchmark-ips script.
      #: (Workload, Experiment) -> Workload?
      def origin_of(stored, experiment)
        named = experiment.workload(stored.name) || experiment.workload(stored.load_of.to_s)
        named || experiment.workloads.find { |workload| stored.script && workload.script == stored.script }
      end

      #: (Variant, Experiment) -> Variant?
      def namesake_of(stored, experiment) = experiment.variants.find { |variant| variant.name == stored.name }

      #: () -> Experiment
      def written
        @written ||= begin
          source = @plan.source
          (source && File.file?(source)) ? Config::ExperimentFile.load(source) : refuse
        end
      end

      #: () -> bot
      def refuse
        raise InputError.new(
          "the run folder does not keep some values of this experiment, since they could be secrets",
          hint: "write them in an experiment file, and keep that as it was for the run"
        )
      end
    end
  end
end
