# frozen_string_literal: true

module RailgaugeProbe
  # The pg_dump and psql of this machine.
  class PostgresClients
    # Where Debian, Red Hat, Alpine, Homebrew and Postgres.app keep the versions that are not on PATH.
    FOLDERS = %w[
      /usr/lib/postgresql/*/bin /usr/pgsql-*/bin /usr/libexec/postgresql*
      {/opt/homebrew,/usr/local}/opt/{libpq,postgresql}*/bin /Applications/Postgres.app/Contents/Versions/*/bin
    ].freeze
    # The dump's own settings come before its first object, and its extensions before its first rows.
    OBJECT = /\A-- Name: /n
    ROWS = /\ACOPY .* FROM stdin;$/n
    SETTING = /\ASET (\w+) = .*;$/n
    EXTENSION = /\ACREATE EXTENSION IF NOT EXISTS .*;$/n

    # The oldest that can read the server, or nil.
    def self.find(server)
      folders = Dir.glob(FOLDERS) + ENV["PATH"].to_s.split(":").grep(%r{\A/})
      versions = folders.uniq.map { |folder| [version_in(folder), folder] }
      _version, folder = versions.select { |version, _folder| version >= server.major_version }.min_by(&:first)
      new(server, folder) if folder
    end

    def self.version_in(folder)
      return 0 unless %w[pg_dump psql].all? { |program| File.executable?(File.join(folder, program)) }

      IO.popen([File.join(folder, "pg_dump"), "--version"], &:read)[/\d+/].to_i
    end

    def initialize(server, folder)
      @server = server
      @folder = folder
      @variables = server.variables.merge("LC_ALL" => "C")
      @settings = server.rows("SELECT lower(name) FROM pg_settings").flatten
      @running = []
    end

    # Gives what they have printed if either fails.
    def pipe(original, dumping, copy, restoring)
      IO.pipe do |complaints, errors|
        dump = start("pg_dump", dumping, original, "rb", in: File::NULL, err: errors)
        restore = start("psql", [*restoring, "--dbname=#{copy}"], copy, "wb", out: errors, err: errors)
        errors.close
        printed = Thread.new { complaints.read }
        carry(dump, restore)
        successes = [dump, restore].map { |stream| finish(stream) }
        text = printed.value.force_encoding("UTF-8")
        (text.valid_encoding? ? text : text.b) unless successes.all?
      end
    end

    # Whether it went well.
    def run(program, options, database)
      stream = start(program, options, database, "rb", in: File::NULL, err: $stderr)
      stream.read
      finish(stream)
    end

    def stop
      @running.each { |pid| Process.kill(:KILL, pid) }
    end

    private

    def start(program, options, database, mode, streams)
      variables = @variables.merge("PGDATABASE" => database)
      stream = IO.popen([variables, File.join(@folder, program), *options, streams], mode)
      @running << stream.pid
      stream
    end

    def carry(dump, restore)
      carry_lines(dump, restore, OBJECT) { |line| known_setting(line) }
      carry_lines(dump, restore, ROWS) { |line| optional_extension(line) }
      IO.copy_stream(dump, restore)
    rescue Errno::EPIPE
      nil
    end

    def carry_lines(dump, restore, last)
      dump.each_line do |line|
        restore.write(yield(line))
        break if line =~ last
      end
    end

    # A newer pg_dump sets what the server may not know.
    def known_setting(line)
      (line =~ SETTING && !@settings.include?(line[SETTING, 1])) ? "" : line
    end

    # One that the role may not install often only watches, as pg_stat_statements does. Any other is missed by what
    # needs it.
    def optional_extension(line)
      return line unless line =~ EXTENSION

      "DO $railgauge$ BEGIN #{line} EXCEPTION WHEN insufficient_privilege THEN NULL; END $railgauge$;\n"
    end

    def finish(stream)
      @running.delete(stream.pid)
      stream.close
      $?.success?
    end
  end
end
