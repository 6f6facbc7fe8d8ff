# frozen_string_literal: true

module Railgauge
  module CLI
    # A command's options, read with the same checks as an experiment file's values.
    class Flags
      # @rbs @options: Hash[String, untyped]

      #: (Hash[String, untyped]) -> void
      def initialize(options)
        @options = options
      end

      #: (String) -> Config::Field
      def field(key) = Config::Field.of(@options.fetch(key).to_s, "--#{key.tr("_", "-")}", label: key.tr("_", " "))

      #: (String) -> Config::Field?
      def given(key) = (field(key) if @options[key])

      # The one that the option names, or else the first.
      #: (Array[untyped], String) -> untyped
      def named(all, key)
        name = @options[key] or return all.fetch(0)
        all.find { |each| each.name == name } || raise(InputError.new("there is no #{key} named #{name}", hint: Config::Wording.choices(name, all.map(&:name))))
      end

      #: (Experiment, notify: notify) -> Workload
      def workload(experiment, notify:) = named(Measuring::Script::Driver.expanded(experiment, notify:).workloads, "workload")
    end
  end
end
