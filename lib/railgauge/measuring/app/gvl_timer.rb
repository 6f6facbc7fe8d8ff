# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Hands a server the extension in ext/gvl/, which times its threads' waits for the GVL.
      class GvlTimer < Datastores::Resource
        VERSIONS = %w[3.2. 3.3. 3.4. 4.0.].freeze #: Array[String]

        # @rbs @library: String

        # None for a Ruby that cannot have it, whose trials then lack that reading.
        #: (Rubies::Interpreter) -> Array[Datastores::Resource]
        def self.for(ruby)
          return [] unless ruby.cruby? && ruby.version.start_with?(*VERSIONS)

          [new(Rubies::CachedExtension.new(ruby, "gvl", subject: "the timer of the GVL").library { nil })]
        rescue MeasureError
          []
        end

        #: (String) -> void
        def initialize(library)
          super("the timer of the GVL")
          @library = library
        end

        # @rbs override
        def probe_settings = ProbeClient::ProbeSettings.of({"gvl_extension" => @library})
      end
    end
  end
end
