# frozen_string_literal: true

module RailgaugeProbe
  module Guards
    # Judges the clients that connect in C, past Ruby's sockets. Each fails as it does when its server is down.
    module CClients
      URL = %r{\A(?:([a-z][\w+.-]*)://)?(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:]*)(?::(\d+))?}i
      USUAL_PORTS = {"http" => 80, "https" => 443, "ftp" => 21, "ftps" => 990, "sftp" => 22}.freeze
      # No socket is ever there, so libcurl gives its own failure, in its own way.
      NOWHERE = File::NULL

      if Guards.fenced?
        Guards.wrap("Hiredis::Ext::Connection", :connect) do |original, arguments, _block|
          fail_with("Errno::ECONNREFUSED", refused_host(arguments[0], arguments[1]))
          original.call(*arguments)
        end

        Guards.wrap("Hiredis::Ext::Connection", :connect_unix) do |original, arguments, _block|
          fail_with("Errno::ECONNREFUSED", refused_path(arguments.first))
          original.call(*arguments)
        end

        Guards.wrap("RedisClient::HiredisConnection", :initialize) do |original, arguments, _block|
          config = arguments.first
          target = config.path ? refused_path(config.path) : refused_host(config.host, config.port)
          fail_with("RedisClient::CannotConnectError", target)
          original.call(*arguments)
        end

        # A lone request of curb's goes through here too.
        Guards.wrap("Curl::Multi", :add) do |original, (easy), _block|
          fail_with("Curl::Err::ConnectionFailedError", refused_url(easy.url))
          original.call(easy)
        end

        Guards.wrap("Ethon::Easy", :perform) do |original, _arguments, _block|
          divert(original.receiver)
          original.call
        end

        Guards.wrap("Ethon::Multi", :add) do |original, (easy), _block|
          divert(easy)
          original.call(easy)
        end
      end

      # Ethon raises nothing for a failed request. Its handles are used again.
      def self.divert(easy)
        refused = refused_url(easy.url)
        easy.unix_socket_path = refused && NOWHERE if refused || easy.instance_variable_defined?(:@railgauge_diverted)
        easy.instance_variable_set(:@railgauge_diverted, true) if refused
      end

      def self.refused_url(url)
        scheme, host, port = URL.match(url.to_s).captures
        refused_host(host.delete("[]"), port || USUAL_PORTS.fetch((scheme || "http").downcase, 0)) unless host.empty?
      end

      def self.refused_host(host, port)
        check.refused_host(:tcp, host.to_s, port.to_i)
      end

      def self.refused_path(path)
        check.refused_path(path.to_s) if path
      end

      def self.check
        require_relative "../fence/address_check" unless defined?(RailgaugeProbe::Fence::AddressCheck)
        Fence::AddressCheck
      end

      def self.fail_with(error_name, target)
        raise Guards.loaded_constant(error_name) || Errno::ECONNREFUSED, "Connection refused: #{target}" if target
      end
    end
  end
end
