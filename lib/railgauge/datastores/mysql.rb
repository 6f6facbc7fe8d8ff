# frozen_string_literal: true

require "uri"

module Railgauge
  module Datastores
    # Copies of databases on a MySQL or MariaDB server.
    class Mysql < ServerStore
      JANITOR = Janitor::Program.new(
        file: File.join(ROOT, "probe/janitors/mysql.rb"), product: "MySQL", driver: "mysql2 or trilogy",
        hint: "the server must be running, not be read-only, and let the role in. " \
          "A password comes from DATABASE_URL or MYSQL_PWD, or else from the app's settings"
      ) #: Janitor::Program
      # By a URL's scheme.
      DRIVERS = {
        "mysql2" => %w[mysql2], "trilogy" => %w[trilogy], "mysql" => %w[mysql2 trilogy]
      }.freeze #: Hash[String, Array[String]]
      # The options that have a part in logging in.
      LOGIN = /\A(username|password|ssl\w*|default_\w+|\w+_public_key|\w+_plugin)\z/ #: Regexp

      # A URL that leaves the user or the database to database.yml waits until the app connects.
      #: (ProbeClient::CopyRequest) -> bool
      def handles?(request)
        address = request.url
        return request.kind == "MySQL database" && request.connection.key?("adapter") unless address
        return false unless MysqlUrl.match?(address)

        url = MysqlUrl.new(address)
        url.keywords.key?("username") && !url.database.empty? && request.gems.intersect?(DRIVERS.fetch(url.scheme))
      end

      private

      # @rbs override
      def program = JANITOR

      # @rbs override
      def address_in(request)
        keywords = request.connection
        request.url || MysqlUrl.from_keywords(keywords.except("adapter"), scheme: keywords.fetch("adapter"))
      end

      # @rbs override
      def parse(address) = MysqlUrl.new(address)

      # The driver's own options, in a form that needs no parser.
      # @rbs override
      def for_janitor(address)
        url = MysqlUrl.new(address.to_s)
        options = url.keywords.select { |name, _value| name.match?(LOGIN) }
        options.update((url.host.start_with?("/") ? "socket" : "host") => url.host, "port" => url.port.to_s)
        options["may_start_empty"] = "true" if @workload.setup.any?
        "#{url.scheme}?#{URI.encode_www_form(options).gsub("+", "%20")}"
      end
    end
  end
end
