# frozen_string_literal: true

module Railgauge
  # A throwaway MariaDB or MySQL on loopback. Its root has no password.
  class MysqlServer
    QUICK = %w[--innodb-flush-log-at-trx-commit=0 --skip-log-bin --performance-schema=OFF].freeze

    # The folder has its socket.
    attr_reader :port, :folder

    # The paths of the server and its client, or nil if the product is not installed.
    def self.programs(product = :mariadb)
      path = (product == :mariadb) ? Daemons::PATH : "#{ENV["RAILGAUGE_TEST_RUBIES"]}-mysql/bin"
      found = ["#{product}d", product.to_s].map { |name| System::Executable.find(name, path:) }
      found if found.all?
    end

    def self.open(product = :mariadb, options: QUICK)
      Dir.mktmpdir("railgauge-mysql-") do |folder|
        server = new(folder, product)
        server.start(options)
        yield server
      ensure
        server&.stop
      end
    end

    def initialize(folder, product)
      @folder = folder
      @product = product
      @server, @client = self.class.programs(product)
      @port = System::Ports.free(1).first
      @daemons = Daemons.new(folder)
    end

    def start(options)
      install
      addresses = ["--bind-address=127.0.0.1", "--port=#{port}", "--socket=#{socket}", "--loose-mysqlx=OFF"]
      @daemons.start("mysql", @server, *basics, *addresses, *options)
      @daemons.await("the database server") { File.socket?(socket) && System::Ports.open?(port) }
    end

    def socket = File.join(folder, "mysql.sock")

    def url(database, adapter: "mysql2", login: "root") = "#{adapter}://#{login}@127.0.0.1:#{port}/#{database}"

    # As root. Gives the rows, with tabs between their values.
    def query(sql, database: nil)
      options = ["--no-defaults", "--socket=#{socket}", "-uroot", "--default-character-set=utf8mb4", "-NBe"]
      run(@client, *options, sql, *database).lines(chomp: true)
    end

    def databases = query("SHOW DATABASES") - %w[information_schema mysql performance_schema sys]

    def stop = @daemons.stop

    private

    # A server that starts clears the temporary tables in its tmpdir, those of any other server too.
    def basics = ["--no-defaults", "--datadir=#{folder}/data", "--tmpdir=#{folder}", *("--user=root" if Process.uid.zero?)]

    def install
      return run(@server, *basics, "--initialize-insecure") if @product == :mysql

      run("mariadb-install-db", *basics, "--auth-root-authentication-method=normal", "--skip-test-db")
    end

    def run(*command)
      output = IO.popen([*command, {chdir: folder, err: [:child, :out]}], &:read)
      $?.success? ? output : raise("#{command.first} failed: #{output}")
    end
  end
end
