# frozen_string_literal: true

module Railgauge
  module System
    # Chooses the class that knows this operating system. Platforms::Portable lists what one can be asked.
    module Platform
      # @rbs self.@current: Platforms::Portable?

      #: () -> Platforms::Portable
      def self.current
        @current ||= detect
      end

      #: () -> Platforms::Portable
      def self.detect
        return Platforms::Linux.new if Platforms::Linux.detected?

        Platforms::Portable.new
      end
      private_class_method :detect
    end
  end
end
