# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Sources
      # The sources that options of `init` name.
      module Given
        # @rbs!
        #   interface _Kind
        #     # Takes the values of its option, of which a switch has none.
        #     def given: (Array[String], outline: Outline, notify: notify) -> Source
        #   end

        # By option. Those that know best what users do come first. Of two options for one source, the first counts.
        TABLE = {
          "log" => LogSource,
          "test_path" => TestsSource,
          "tests" => TestsSource,
          "har" => HarSource
        }.freeze #: Hash[String, _Kind]

        #: (Hash[String, Array[String]], outline: Outline, notify: notify) -> Array[Source]
        def self.all(options, outline:, notify:)
          named = TABLE.select { |option, _kind| options.key?(option) }
          named.to_a.uniq(&:last).map { |option, kind| kind.given(options.fetch(option), outline:, notify:) }
        end
      end
    end
  end
end
