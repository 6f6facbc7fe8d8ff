# frozen_string_literal: true

require "etc"

module Railgauge
  # A throwaway PostgreSQL on loopback.
  class PostgresServer
    # The folder has its socket.
    attr_reader :port, :folder

    def self.programs
      Dir.glob("/usr/lib/postgresql/*/bin").max || System::Executable.find("initdb")&.then { |file| File.dirname(file) }
    end

    # `options` are those of the server. By default it does not wait for the disk.
    def self.open(options: "-F")
      Dir.mktmpdir("railgauge-postgres-") do |folder|
        server = new(folder, options)
        yield server
      ensure
        server&.stop
      end
    end

    def initialize(folder, options)
      @folder = folder
      @port = System::Ports.free(1).first
      # PostgreSQL will not run as root.
      @user = Process.uid.zero? ? Etc.getpwnam("nobody").then { |user| {uid: user.uid, gid: user.gid} } : {}
      File.chown(@user[:uid], @user[:gid], folder)
      run("initdb", "--no-sync", "-A", "trust", "-U", "tester", "-E", "UTF8", "--no-locale", "data")
      rules = "#{folder}/data/pg_hba.conf"
      File.write(rules, "host all +with_password all scram-sha-256\n#{File.read(rules)}")
      run("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", "#{options} -h 127.0.0.1 -p #{@port} -k #{folder}", "start")
    end

    def url(database) = "postgresql://tester@127.0.0.1:#{@port}/#{database}"

    def socket_arguments(database) = ["-h", @folder, "-p", @port.to_s, "-U", "tester", database]

    def query(sql, database: "postgres") = run("psql", "-X", "-Atc", sql, url(database)).lines(chomp: true)

    def databases = query("SELECT datname FROM pg_database WHERE NOT datistemplate ORDER BY 1")

    # An ordinary role that must give a password. Gives its address of the database.
    def add_role(name, rights, database:)
      query("CREATE ROLE with_password") if query("SELECT to_regrole('with_password')") == [""]
      query("CREATE ROLE #{name} LOGIN #{rights} PASSWORD 'sesame/9 #1' IN ROLE with_password")
      url(database).sub("tester", "#{name}:sesame%2F9%20%231")
    end

    # Stays connected, as a console does. It yields a lambda that gives the first line of a statement's answer.
    def console(database)
      command = [File.join(self.class.programs, "psql"), "-X", "-At", url(database)]
      IO.popen(command, "r+", err: [:child, :out]) do |psql|
        ask = ->(sql) { psql.puts("#{sql};") || psql.gets(chomp: true) }
        ask.call("SELECT 1")
        yield ask
      end
    end

    def stop = run("pg_ctl", "-D", "data", "-m", "immediate", "stop")

    private

    def run(program, *arguments)
      options = {chdir: @folder, err: [:child, :out], **@user}
      output = IO.popen([File.join(self.class.programs, program), *arguments, options], &:read)
      $?.success? ? output : raise("#{program} failed: #{output}")
    end
  end
end
