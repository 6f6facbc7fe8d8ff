# frozen_string_literal: true

module RailgaugeProbe
  # Sends the app's database drivers to copies, so that no trial writes to the user's own data.
  module Databases
    KEYWORD = /(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|(\S*))/m

    # A file inside the trial's copy of the app is private already. Any other is copied on first use.
    Guards.wrap("SQLite3::Database", :initialize) { |original, (file, *rest), block| original.call(private_file(file), *rest, &block) }

    unless RailgaugeProbe.setting("shared_database") == "true"
      # Every way of connecting with the pg gem goes through this method.
      Guards.wrap("PG::Connection", :parse_connect_args, true) { |original, arguments, _| private_options(original.call(*arguments)) }
      # Rails loads and dumps structure.sql with psql and pg_dump, which it hands the database's name.
      Guards.wrap("ActiveRecord::Tasks::PostgreSQLDatabaseTasks", :run_cmd) { |original, arguments, _| original.call(*copy_named(arguments)) }
      Guards.forbid("Mysql2::Client", "MySQL database")
      Guards.forbid("Trilogy", "MySQL database")
      Guards.forbid("Mongo::Client", "MongoDB database")
    end

    # By "host|port|name" of the original.
    def self.copies
      @copies ||= Hash[*RailgaugeProbe.list("copies")]
    end

    def self.copy_named(word)
      return word.map { |each| copy_named(each) } if word.is_a?(Array)

      _, copy = copies.find { |original, _| original.split("|", 3).last == word }
      copy || word
    end

    def self.private_options(options)
      return options if copies.values.any? { |copy| options.include?(copy) }

      fields = {}
      options.scan(KEYWORD) { |name, quoted, bare| fields[name] = bare || quoted.gsub(/\\(.)/m, '\1') } unless options.include?("://")
      original = fields.values_at("host", "port", "dbname").join("|")
      Guards.refuse("PostgreSQL database", "original" => original, "connection" => fields) unless copies[original]
      "#{options} dbname='#{copies[original]}'"
    end

    def self.private_file(file)
      name = file.respond_to?(:to_path) ? file.to_path : file.to_s
      path, query = name.start_with?("file:") ? name.sub(/\Afile:(\/\/)?/, "").split("?", 2) : name
      return file if path.to_s.empty? || path == ":memory:" || query.to_s.include?("mode=memory")

      target = Guards.stand_in(path)
      return file unless target

      copy(Guards.real_path(path), target)
      query ? "file:#{target}?#{query}" : target
    end

    def self.copy(original, target)
      File.open("#{target}.lock", "a") do |lock|
        lock.flock(File::LOCK_EX)
        next if File.exist?(target)

        ["-wal", ""].each { |suffix| IO.copy_stream(original + suffix, target + suffix) if File.exist?(original + suffix) }
      end
    end
  end
end
