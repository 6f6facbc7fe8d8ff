# frozen_string_literal: true

require_relative "../outside_files"

module RailgaugeProbe
  module Guards
    # A database inside the trial's copy of the app is private already. Any other is copied on first use.
    module Sqlite
      FILE_URI = %r{\Afile:(?://(?:localhost)?(?=/))?([^?#]*)(?:\?([^#]*))?}n

      Guards.wrap("SQLite3::Database", :initialize) do |original, (file, *rest), block|
        original.call(private_file(file), *rest, &block)
      end

      Guards.on_load("SQLite3::Statement") do |statement|
        require_relative "../sqlite_statements"
        SqliteStatements.watch(statement)
      end

      Guards.wrap("SQLite3::Database", :execute_batch2) do |original, (sql), block|
        original.call(SqliteStatements.private_batch(original.receiver, sql), &block)
      end

      def self.private_file(file)
        path, query = path_and_query(file)
        return file unless on_disk?(path, query)

        stand_in = OutsideFiles.stand_in(path)
        return file unless stand_in

        OutsideFiles.copy_once(OutsideFiles.real_path(path), stand_in, %w[-wal -journal])
        query ? "file:#{escape(stand_in)}?#{query}" : stand_in
      end

      # SQLite takes a plain path or a `file:` URI.
      def self.path_and_query(file)
        name = file.respond_to?(:to_path) ? file.to_path : file.to_s
        name = name.encode("UTF-8") unless name.encoding.ascii_compatible?
        uri = FILE_URI.match(name.b)
        return [name, nil] unless uri

        path = uri[1].gsub(/%\h\h/n) { |escape| escape[1, 2].hex.chr }
        [path, uri[2]].map { |part| part && part.force_encoding("UTF-8") }
      end

      def self.escape(path)
        path.b.gsub(/[%?#]/n) { |character| format("%%%02X", character.ord) }.force_encoding("UTF-8")
      end

      def self.on_disk?(path, query)
        return false if path.empty? || path == ":memory:"

        (query.to_s.split("&") & %w[mode=memory vfs=memdb]).empty?
      end
    end
  end
end
