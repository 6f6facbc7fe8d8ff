# frozen_string_literal: true

require "json"
require "digest/sha2"

module Railgauge
  module Importers
    # A file of results, as text or as JSON. Its errors name it.
    class InputFile
      MAX_BYTES = 256 * 1024 * 1024 #: Integer
      # As around text that is copied from a chat or a README.
      MARKDOWN_FENCE = /^```\w*\r?$/ #: Regexp
      COMMENT = %r{//.*} #: Regexp
      # A CSV's title may start with a bracket too, but goes on with a letter.
      JSON_START = /\A(?>\s+|#{MARKDOWN_FENCE}|#{COMMENT})*+[\[{]\s*(["\[\]{}\d]|\z)/ #: Regexp

      # @rbs @path: String
      # @rbs @text: String?
      # @rbs @json: JsonPart?

      #: (String) -> void
      def initialize(path)
        @path = path
      end

      # Its path as text, to show or to store.
      #: () -> String
      def name = System::Utf8.scrubbed(@path)

      #: () -> String
      def text = @text ||= read_text

      #: () -> bool
      def json? = text.match?(JSON_START)

      #: () -> JsonPart
      def json = @json ||= parse_json

      #: () -> String
      def digest = Digest::SHA256.hexdigest(text)

      # The list, if it holds only seconds that can have been measured. `label` is what an error calls it.
      #: (JsonPart, label: String) -> Array[Float]
      def seconds(list, label:)
        durations = list.durations
        return durations if durations

        refuse("#{label} is not a list of seconds") unless list.list?
        wrong = list.items.find { |item| !time?(item) } || list
        refuse("#{label} holds #{wrong.quoted}, which is not a time")
      end

      #: (String, ?hint: String?, ?line: Integer?) -> bot
      def refuse(message, hint: nil, line: nil)
        raise InputError.new(message, at: Location.new(file: name, line:), hint:)
      end

      private

      #: () -> String
      def read_text
        # Where the size is known, nothing need be read to refuse it. A pipe has none.
        refuse_size if File.size(@path) > MAX_BYTES
        content = System::TextFile.read(@path, most_bytes: MAX_BYTES) { refuse_size }
        refuse("the file is empty") unless content.match?(/\S/)
        content
      rescue SystemCallError => error
        refuse("the file cannot be read: #{System::Reason.of(error).downcase}")
      end

      #: () -> bot
      def refuse_size = refuse("the file is larger than #{MAX_BYTES >> 20} MB")

      # A NaN is let through, so that the error can say what it is.
      #: () -> JsonPart
      def parse_json
        JsonPart.new(JSON.parse(text, allow_nan: true, allow_comments: true))
      rescue JSON::ParserError
        if text.match?(MARKDOWN_FENCE)
          refuse("this is not valid JSON", hint: "remove the Markdown fence (```) around it")
        end

        problem = brackets_closed? ? "this is not valid JSON" : "this JSON is cut short"
        refuse(problem, hint: "save it again, or leave it out")
      end

      #: () -> bool
      def brackets_closed? = text.rstrip.end_with?("}", "]") && text.count("{[") == text.count("}]")

      #: (JsonPart) -> bool
      def time?(item)
        number = item.finite_number
        number ? number >= 0 : false
      end
    end
  end
end
