# frozen_string_literal: true

require_relative "../outside_files"

module RailgaugeProbe
  module Guards
    # A database inside the trial's copy of the app is private already. Any other is copied on first use.
    module Sqlite
      Guards.wrap("SQLite3::Database", :initialize) do |original, (file, *rest), block|
        original.call(private_file(file), *rest, &block)
      end

      def self.private_file(file)
        path, query = path_and_query(file)
        return file unless on_disk?(path, query)

        stand_in = OutsideFiles.stand_in(path)
        return file unless stand_in

        copy_once(OutsideFiles.real_path(path), stand_in)
        query ? "file:#{stand_in}?#{query}" : stand_in
      end

      # SQLite takes a plain path or a `file:` URI.
      def self.path_and_query(file)
        name = file.respond_to?(:to_path) ? file.to_path : file.to_s
        return [name, nil] unless name.start_with?("file:")

        name.sub(%r{\Afile:(//)?}, "").split("?", 2)
      end

      def self.on_disk?(path, query)
        return false if path.to_s.empty? || path == ":memory:"

        !query.to_s.include?("mode=memory")
      end

      # Several workers may come at once. The database goes after its log, since finding it ends the copying.
      def self.copy_once(original, copy)
        File.open("#{copy}.lock", "a") do |lock|
          lock.flock(File::LOCK_EX)
          next if File.exist?(copy)

          IO.copy_stream("#{original}-wal", "#{copy}-wal") if File.exist?("#{original}-wal")
          IO.copy_stream(original, copy) if File.exist?(original)
        end
      end
    end
  end
end
