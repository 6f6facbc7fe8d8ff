# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Whether the disk can hold the new rows, in all the copies that a run makes of them.
    class Room
      SAMPLED_ROWS = 1000
      # What a row and each of its entries in an index take beside their values.
      OVERHEAD_BYTES = 30
      FREE_KILOBYTES = /(\d+) +\d+% /
      MEGABYTE = 2**20

      def initialize(database, copy_count)
        @database = database
        @copy_count = copy_count
        @row_bytes = {}
      end

      # The table to give up, and why. Nil if all fit.
      def shortage(plans)
        return if plans.empty?

        bytes = plans.map { |plan| bytes_of(plan) }.reduce(:+)
        free = free_bytes
        return if free ? free > bytes * @copy_count : @database.room_for?(bytes)

        need = "#{@copy_count} copies of the new rows need about #{bytes * @copy_count / MEGABYTE} MB"
        need += ", and #{free / MEGABYTE} MB are free" if free
        [plans.max_by { |plan| bytes_of(plan) }.table, "there is no room on the disk: #{need}"]
      end

      private

      def bytes_of(plan)
        plan.added * (@row_bytes[plan.table] ||= row_bytes(plan.table))
      end

      def row_bytes(table)
        names = table.columns.map(&:name)
        lengths = (names + (table.indexed & names)).map do |name|
          "COALESCE(#{@database.length(@database.as_text(@database.quote(name)))}, 0)"
        end
        sample = "SELECT * FROM #{table.sql} LIMIT #{SAMPLED_ROWS}"
        mean = @database.value("SELECT AVG(#{lengths.join(" + ")}) FROM (#{sample}) s")
        mean.to_f.ceil + OVERHEAD_BYTES * (1 + table.indexed.size)
      end

      # Nil if the server's disk cannot be seen from here.
      def free_bytes
        folder = @database.data_folder
        return unless folder && File.directory?(folder)

        kilobytes = IO.popen(["df", "-Pk", folder, {err: [:child, :out]}], &:read)[FREE_KILOBYTES, 1]
        kilobytes && kilobytes.to_i * 1024
      end
    end
  end
end
