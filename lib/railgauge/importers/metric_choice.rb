# frozen_string_literal: true

module Railgauge
  module Importers
    # What `--metric` and `--better` say of a CSV's values.
    class MetricChoice
      USUAL = "time" #: String
      OWN_NAME = /\A\w{1,32}\z/ #: Regexp

      # @rbs @given: String?
      # @rbs @better: String?

      #: (String?, better: String?) -> void
      def initialize(given, better:)
        @given = given
        @better = better
      end

      #: () -> bool
      def given? = !@given.nil?

      #: () -> String
      def name = (@given || USUAL).strip.downcase

      # A workload knows a metric of the user's own as one that it extracts. A standard one needs none.
      #: () -> Array[Extract]
      def extracts
        standard = Metric::TABLE[name]
        return [own_extract] unless standard
        return [] if @better.nil? || @better == standard.better.to_s

        raise InputError.new("for #{name}, #{standard.better} is better", hint: "leave --better out")
      end

      private

      #: () -> Extract
      def own_extract
        return Extract.new(name:, pattern: "", better: @better) if @better && name.match?(OWN_NAME)

        choices = Config::Wording.choices(name, Metric::TABLE.keys)
        raise InputError.new("unknown metric #{Config::Wording.quote(name)}",
          hint: "#{choices}; for one of your own, add --better lower or --better higher")
      end
    end
  end
end
