# frozen_string_literal: true

require "json"

module Railgauge
  module Store
    # One value in one JSON file that names its format version.
    module RecordFile
      FORMAT = 1 #: Integer

      # A file that can be passed over, unlike one of a newer format.
      class Damaged < InputError
      end

      #: (String, Value, ?sync: bool) -> void
      def self.write(path, value, sync: true) = System::AtomicFile.write(path, text(value), sync:)

      # One line.
      #: (Value) -> String
      def self.text(value)
        record = {"format" => FORMAT}.merge(Records.dump(value))
        "#{JSON.generate(record)}\n"
      end

      #: [T] (String, Records::_ValueClass[T]) -> T
      def self.read(path, value_class)
        text = File.read(path, encoding: "BOM|UTF-8")
        record = JSON.parse(text, freeze: true)
        # Left to the GC, thousands of these would add to the peak.
        text.clear
        check_format(path, record.fetch("format"))
        Records.load(value_class, record)
      rescue JSON::ParserError, EncodingError, KeyError, TypeError, ArgumentError, NoMethodError
        raise damaged(path)
      rescue SystemCallError => error
        raise InputError.new("cannot be read: #{System::Reason.of(error)}", at: Location.new(file: path))
      end

      #: (String) -> InputError
      def self.damaged(path)
        Damaged.new("this file is damaged, or is not Railgauge's",
          at: Location.new(file: path),
          hint: "restore it; or delete a damaged round, and resuming will measure it again")
      end

      #: (String, Integer) -> void
      def self.check_format(path, version)
        return if version <= FORMAT

        raise InputError.new("this file has format #{version}, and this Railgauge reads up to #{FORMAT}",
          at: Location.new(file: path), hint: "upgrade Railgauge")
      end
      private_class_method :check_format
    end
  end
end
