# frozen_string_literal: true

require "json"
require "digest/sha2"

module Railgauge
  module Importers
    # A file of results, read as people really save it.
    class InputFile
      MAX_BYTES = 256 * 1024 * 1024 #: Integer

      attr_reader :path #: String

      # @rbs @text: String?
      # @rbs @data: untyped

      #: (String) -> void
      def initialize(path)
        @path = path
      end

      #: () -> String
      def text = @text ||= read

      #: () -> bool
      def json? = text.match?(/\A\s*[\[{]\s*(["\[\]{}\d]|\z)/)

      # A NaN is let through, so that the error can say what it is.
      #: () -> untyped
      def data
        @data ||= JSON.parse(text, allow_nan: true)
      rescue JSON::ParserError
        refuse((text.rstrip.end_with?("}", "]") && text.count("{[") == text.count("}]")) ? "this is not valid JSON" : "this JSON is cut short", hint: "save it again, or leave it out")
      end

      #: () -> String
      def digest = Digest::SHA256.hexdigest(text)

      # The list, if it holds only seconds that can have been measured.
      #: (untyped, String) -> Array[Float]
      def seconds(list, what)
        refuse("#{what} is not a list of seconds") unless list.is_a?(Array)
        return list if list.empty? || (list.all?(Numeric) && list.sum.finite? && list.min >= 0)

        wrong = list.find { |value| !value.is_a?(Numeric) || !value.finite? || value.negative? }
        refuse("#{what} holds #{wrong.nil? ? "null" : wrong.inspect[0, 40]}, which is not a time")
      end

      #: (String, ?hint: String?, ?line: Integer?) -> bot
      def refuse(message, hint: nil, line: nil) = raise(InputError.new(message, at: Location.new(file: path, line:), hint:))

      private

      #: () -> String
      def read
        size = File.size(path)
        refuse("the file is larger than #{MAX_BYTES >> 20} MB") if size > MAX_BYTES
        # A pipe has no size. Asking for more than there is would cost a GC for every file.
        Config::SourceText.decode(File.binread(path, size.zero? ? MAX_BYTES : size) || "").tap { |found| refuse("the file is empty") unless found.match?(/\S/) }
      rescue SystemCallError => error
        refuse("the file cannot be read: #{System::Reason.of(error).downcase}")
      rescue EncodingError
        refuse("the file is not text", hint: "save it as JSON or CSV, in UTF-8")
      end
    end
  end
end
