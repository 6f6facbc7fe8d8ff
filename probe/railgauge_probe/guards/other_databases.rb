# frozen_string_literal: true

require_relative "../fence/refusals"
require_relative "../outside_files"
require_relative "../user_servers"

module RailgaugeProbe
  module Guards
    # Keeps a trial from the databases whose drivers cannot be led to a copy: JDBC, SQL Server, Oracle and any unknown.
    module OtherDatabases
      JRUBY = RUBY_ENGINE == "jruby"
      # The adapters whose drivers have guards of their own, or that reach nothing. On JRuby they stand on JDBC.
      GUARDED = /postg|cockroach|redshift|timescale|mysql2|trilogy|sqlite|litedb/
      HARMLESS = /nulldb|mock/
      SERVERS = /postg|mysql|mariadb|sqlserver|mssql|tinytds|oracle|db2/
      SERVER_IN_URL = %r{(?://|@)(?:[^/@;?]*@)?(\[[^\]]*\]|[^:/;?,\\]+)(?::(\d+))?}

      Guards.wrap("ActiveRecord::ConnectionAdapters::ConnectionPool", :new_connection) do |original, arguments, _block|
        pool = original.receiver
        settings = pool.respond_to?(:db_config) ? pool.db_config.configuration_hash : pool.spec.config
        check(settings[:adapter], settings)
        original.call(*arguments)
      end

      Guards.wrap("Sequel::Database", :new_connection) do |original, arguments, _block|
        check(original.receiver.adapter_scheme, original.receiver.opts)
        original.call(*arguments)
      end

      Guards.wrap("TinyTds::Client", :initialize) do |original, arguments, _block|
        check("sqlserver", arguments.first || {})
        original.call(*arguments)
      end

      Guards.wrap("OCI8", :initialize) do |original, arguments, _block|
        check("oracle", url: arguments[2])
        original.call(*arguments)
      end

      # Where the kernel keeps the fence, an unknown adapter may well keep its data in the trial's own files.
      def self.check(adapter, settings)
        url = (settings[:uri] || settings[:url]).to_s
        name = url[/\Ajdbc:(\w+)/, 1] || adapter.to_s
        return if name =~ HARMLESS || (name =~ GUARDED && !JRUBY)
        return check_file(url[/\Ajdbc:sqlite:(?:file:)?([^?]*)/, 1] || settings[:database].to_s) if name =~ /sqlite/
        return unless name =~ SERVERS || UserServers::GUARD == "probe"

        kind = JRUBY ? "JDBC database (#{name})" : "database (#{name})"
        UserServers.check_database(kind, [address_in(url, settings)])
      end

      def self.address_in(url, settings)
        server = SERVER_IN_URL.match(url) || SERVER_IN_URL.match("//#{settings[:dataserver]}")
        host, port = server ? server.captures : settings.values_at(:host, :port)
        UserServers.address(host, port)
      end

      # Java opens the file, past the guards of Ruby's own.
      def self.check_file(file)
        return if UserServers::GUARD != "probe" || file.empty? || file.include?(":memory:")

        path = OutsideFiles.real_path(file)
        return if Fence::PathCheck.permit?(path.b)

        Fence::Refusals.announce("write", path) { {} }
        raise Errno::EACCES, path
      end

      # A Java class has no body that Ruby sees, and exists only once it has been named.
      if JRUBY
        manager = Java::JavaSql::DriverManager
        [:getConnection, :get_connection].each do |name|
          Guards.wrap(manager.name, name, singleton: true) do |original, arguments, _block|
            check("jdbc", url: arguments.first)
            original.call(*arguments)
          end
        end
        Guards.install(manager.name, manager)
      end
    end
  end
end
