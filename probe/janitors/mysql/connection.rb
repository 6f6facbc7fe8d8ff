# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # One session, through either driver. Every value is a binary string, or nil.
    class Connection
      # The driver's options come as a query. The scheme `mysql` stands for the driver that the bundle has.
      SCHEME, QUERY = ENV["DATABASE_URL"].split("?", 2)
      DRIVER = (SCHEME == "mysql") ? %w[mysql2 trilogy].find { |name| Gem.loaded_specs.key?(name) } : SCHEME
      OPTIONS = QUERY.split("&").each_with_object({}) do |option, options|
        name, value = option.b.split("=", 2)
        options[name.to_sym] = value.gsub(/%\h\h/n) { |code| code[1, 2].hex.chr }.force_encoding("UTF-8")
      end
      # Rows go in as they are: with an id of 0, a date that is none, or before the row that they refer to.
      SQL_MODE = "NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES,NO_ENGINE_SUBSTITUTION"
      # GROUP_CONCAT cuts its list off here.
      LIST_BYTES = 2**20
      # Under a stricter isolation, INSERT ... SELECT would lock the rows that it reads.
      SESSION = [
        "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED",
        "SET sql_mode = '#{SQL_MODE}', time_zone = '+00:00', foreign_key_checks = 0, autocommit = 1, " \
          "lock_wait_timeout = 30, sql_safe_updates = 0, sql_big_selects = 1, sql_quote_show_create = 1, " \
          "sql_select_limit = 18446744073709551615, group_concat_max_len = #{LIST_BYTES}",
        "SET @any = 0 /*M!100201 , check_constraint_checks = 0, max_statement_time = 0 */ " \
          "/*!80003 , information_schema_stats_expiry = 0, max_execution_time = 0 */"
      ].freeze

      require DRIVER

      def self.error_class
        (DRIVER == "trilogy") ? ::Trilogy::Error : ::Mysql2::Error
      end

      def self.number_of(error)
        error.respond_to?(:error_number) ? error.error_number : (error.error_code if error.respond_to?(:error_code))
      end

      def self.literal(text)
        "_utf8mb4 X'#{text.unpack1("H*")}'"
      end

      # The server's number for it.
      attr_reader :id

      def initialize
        options = {password: ENV["MYSQL_PWD"], connect_timeout: 20}.merge(OPTIONS).merge(encoding: "utf8mb4")
        @client = (DRIVER == "trilogy") ? trilogy(options) : mysql2(options)
        SESSION.each { |sql| rows(sql) }
        @id = value("SELECT CONNECTION_ID()")
      end

      def rows(sql)
        result = @client.query(sql.b)
        result ? result.to_a.map { |row| row.map { |value| value && value.to_s.b } } : []
      end

      def column(sql)
        rows(sql).map(&:first)
      end

      def value(sql)
        column(sql).first
      end

      # The rows of each.
      def gather(statements)
        statements.map { |sql| rows(sql) }
      end

      def close
        @client.close
      end

      private

      def mysql2(options)
        ::Mysql2::Client.new(options.merge(as: :array, cast: false))
      end

      # It takes a mode of TLS only as a number.
      def trilogy(options)
        mode = options[:ssl_mode].to_s.upcase.sub(/\ASSL_MODE_/, "")
        unless mode.empty?
          name = ["SSL_#{mode}", "SSL_#{mode}_NOVERIFY"].find { |constant| ::Trilogy.const_defined?(constant) }
          options[:ssl_mode] = name ? ::Trilogy.const_get(name) : mode.to_i
        end
        client = ::Trilogy.new(options)
        client.query_flags = ::Trilogy::QUERY_FLAGS_NONE
        client
      end
    end
  end
end
