# frozen_string_literal: true

require_relative "../fence/address_check"

module RailgaugeProbe
  module Outside
    # Says where a connection goes: to Railgauge's server of answers, or to the host that it names.
    module Routes
      HOST = "127.0.0.1"
      # Nil unless the workload has answers, or is being recorded.
      PORT = RailgaugeProbe.setting("answers_port") && RailgaugeProbe.setting("answers_port").to_i
      WEB_PORTS = [80, 443].freeze
      # An answer with a regular expression may be for any host, so only the server can tell.
      ANY_HOST = RailgaugeProbe.on?("answers_any_host")
      OPEN_BESIDE_ANSWERS = {}

      # :answered, :open for a web host that the fence lets through, or nil for all else.
      def self.of(host, port)
        return :answered if answered?(Fence::HostNames.as_written(host), port)
        return :answered if ANY_HOST && Fence::AppLine.in_web_client?
        return unless WEB_PORTS.include?(port) || Fence::AppLine.in_web_client?
        return :open if open?(host, port)

        :answered if PORT
      end

      # Whether a call with no answer may go on. For a port of this machine, asking the fence costs milliseconds.
      def self.open_beside_answers?(host, port)
        OPEN_BESIDE_ANSWERS.fetch([host, port]) { |address| OPEN_BESIDE_ANSWERS[address] = open?(host, port) }
      end

      def self.open?(host, port)
        !Guards.fenced? || Fence::AddressCheck.permit?(:tcp, host, port)
      end

      def self.answered?(name, port)
        Fence::HostNames::ANSWERED.any? do |pattern, answered_port|
          answered_port == port && File.fnmatch?(pattern, loopback_as_one(name.downcase))
        end
      end

      # A client that looks `localhost` up connects by its number.
      def self.loopback_as_one(name)
        Fence::AddressRules.loopback?(name) ? "localhost" : name
      end
      private_class_method :open?, :answered?, :loopback_as_one
    end
  end
end
