# frozen_string_literal: true

module RailgaugeProbe
  # Stands between the app and its database drivers, so that no trial writes to the user's own data.
  module Databases
    class Refused < StandardError
    end

    # A file inside the trial's copy of the app is private already. Any other is copied on first use.
    module Sqlite
      def initialize(file, *rest, &block)
        super(Databases.private_file(file), *rest, &block)
      end
      ruby2_keywords(:initialize) if respond_to?(:ruby2_keywords, true)
    end

    # Every way of connecting with the pg gem goes through this method.
    module Postgres
      def parse_connect_args(*)
        super.tap do |options|
          copy = RailgaugeProbe.setting("database")
          Databases.refuse("PostgreSQL") unless copy && options.include?(copy)
        end
      end
    end

    module Mysql
      def initialize(*)
        Databases.refuse("MySQL")
      end
    end

    GUARDS = {
      "SQLite3::Database" => ->(driver) { driver.send(:prepend, Sqlite) },
      "PG::Connection" => ->(driver) { driver.singleton_class.send(:prepend, Postgres) if guarding? },
      "Mysql2::Client" => ->(driver) { driver.send(:prepend, Mysql) if guarding? },
      "Trilogy" => ->(driver) { driver.send(:prepend, Mysql) if guarding? }
    }.freeze

    NAME_OF = Module.instance_method(:name)

    # Catches each driver as it loads. The event fires only at the end of a class body, so requests pay nothing.
    def self.watch
      TracePoint.new(:end) do |point|
        guard = GUARDS[NAME_OF.bind(point.self).call]
        guard.call(point.self) if guard # standard:disable Style/SafeNavigation -- not in Ruby 2.0
      end.enable
    end

    def self.guarding?
      RailgaugeProbe.setting("shared_database") != "true"
    end

    def self.refuse(kind)
      Record.announce("database_refused", "kind" => kind)
      raise Refused, "Railgauge has no copy of this #{kind} database, and will not let a trial use the original"
    end

    def self.private_file(file)
      name = file.respond_to?(:to_path) ? file.to_path : file.to_s
      path, query = name.start_with?("file:") ? name.sub(/\Afile:(\/\/)?/, "").split("?", 2) : name
      return file if path.to_s.empty? || path == ":memory:" || query.to_s.include?("mode=memory")

      real = real_path(path)
      return file if real.b.start_with?(RailgaugeProbe.setting("slot").b + "/")

      query ? "file:#{copy(real)}?#{query}" : copy(real)
    end

    def self.real_path(path)
      File.realdirpath(path)
    rescue SystemCallError
      File.expand_path(path)
    end

    def self.copy(original)
      target = File.join(FOLDER, "#{original.b.sum(32)}-#{File.basename(original)}")
      File.open("#{target}.lock", "a") do |lock|
        lock.flock(File::LOCK_EX)
        next if File.exist?(target)

        ["-wal", ""].each { |suffix| IO.copy_stream(original + suffix, target + suffix) if File.exist?(original + suffix) }
      end
      target
    end
  end
end
