# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # What the controller asks of the probe in one trial, by the names that the probe reads.
    class ProbeSettings < Value
      defaults by_name: {}

      attr_reader :by_name #: Hash[String, probe_setting]

      # A setting that is nil is left out.
      #: (Hash[String, probe_setting]) -> ProbeSettings
      def self.of(by_name) = new(by_name: by_name.compact)

      # Lists of the same name are joined, so that each database can add its own copy. Otherwise the later one wins.
      #: (ProbeSettings) -> ProbeSettings
      def +(other)
        joined = by_name.merge(other.by_name) do |_name, earlier, later|
          (earlier.is_a?(Array) && later.is_a?(Array)) ? earlier + later : later
        end
        ProbeSettings.of(joined)
      end

      # Yields each name with the text of its file.
      #: () { (String, String) -> void } -> void
      def each_file
        by_name.each do |name, value|
          yield name, value.is_a?(Array) ? value.join("\0") : value.to_s
        end
      end
    end
  end
end
