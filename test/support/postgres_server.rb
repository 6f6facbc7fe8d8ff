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

    def self.open
      Dir.mktmpdir("railgauge-postgres-") do |folder|
        server = new(folder)
        yield server
      ensure
        server&.stop
      end
    end

    def initialize(folder)
      @folder = folder
      @port = System::Ports.free(1).first
      # PostgreSQL will not run as root.
      @user = Process.uid.zero? ? Etc.getpwnam("nobody").then { |user| {uid: user.uid, gid: user.gid} } : {}
      File.chown(@user[:uid], @user[:gid], folder)
      run("initdb", "--no-sync", "-A", "trust", "-U", "tester", "-E", "UTF8", "--no-locale", "data")
      run("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", "-F -h 127.0.0.1 -p #{@port} -k #{folder}", "start")
    end

    def url(database) = "postgresql://tester@127.0.0.1:#{@port}/#{database}"

    def socket_arguments(database) = ["-h", @folder, "-p", @port.to_s, "-U", "tester", database]

    def query(sql, database: "postgres") = run("psql", "-X", "-Atc", sql, url(database)).lines(chomp: true)

    def databases = query("SELECT datname FROM pg_database WHERE NOT datistemplate ORDER BY 1")

    def stop = run("pg_ctl", "-D", "data", "-m", "immediate", "stop")

    private

    def run(program, *arguments)
      options = {chdir: @folder, err: [:child, :out], **@user}
      output = IO.popen([File.join(self.class.programs, program), *arguments, options], &:read)
      $?.success? ? output : raise("#{program} failed: #{output}")
    end
  end
end
