# frozen_string_literal: true

require "json"

module Railgauge
  module Outside
    # Reads and writes the answers that `record` has kept, as JSON that people can read, compare and edit.
    class RecordingFile
      FORMAT = 1 #: Integer
      MOST_BYTES = 64 * 1024 * 1024 #: Integer
      MOST_ANSWERS = 2000 #: Integer
      # The file's own levels come on top of those of a body.
      MOST_NESTING = 110 #: Integer
      START_AGAIN = "mend it, or delete it and run `railgauge record`" #: String

      # @rbs @path: String

      #: (String) -> void
      def initialize(path)
        @path = path
      end

      #: () -> Array[Answer]
      def read
        entries = entries_in(parse)
        refuse("the recording has over #{MOST_ANSWERS} answers") if entries.size > MOST_ANSWERS
        entries.each_with_index.map { |entry, index| answer_of(entry, number: index + 1) }
      end

      # In the order of their URLs, so that a new recording differs little from the last.
      #: (Array[Answer]) -> void
      def write(answers)
        entries = answers.sort_by.with_index { |answer, index| [answer.pattern.url.to_s, answer.pattern.verb, index] }
        document = {"format" => FORMAT, "answers" => entries.map { |answer| entry_of(answer) }}
        text = "#{JSON.pretty_generate(document, max_nesting: MOST_NESTING)}\n"
        if text.bytesize > MOST_BYTES || answers.size > MOST_ANSWERS
          refuse("the recording would pass #{MOST_BYTES >> 20} MB or #{MOST_ANSWERS} answers",
            hint: "answer the largest calls with `outside` in the scenario")
        end
        System::AtomicFile.write(File.exist?(@path) ? File.realpath(@path) : @path, text)
      rescue SystemCallError => error
        refuse("cannot write the recording: #{System::Reason.of(error)}", hint: nil)
      end

      private

      # The parser's own message quotes the file from there on.
      #: () -> tree
      def parse
        text = System::TextFile.read(@path, most_bytes: MOST_BYTES) do
          refuse("the recording is over #{MOST_BYTES >> 20} MB")
        end
        refuse("the recording is empty") if text.strip.empty?
        conflict = text.lines.index { |line| line.start_with?("<<<<<<< ") }
        refuse("the recording has a merge conflict", line: conflict + 1) if conflict
        JSON.parse(text, max_nesting: MOST_NESTING)
      rescue JSON::ParserError => error
        refuse("the recording is not valid JSON", line: error.message[/ at line (\d+) column \d+\z/, 1]&.to_i)
      rescue SystemCallError => error
        refuse("cannot read the recording: #{System::Reason.of(error)}", hint: nil)
      end

      #: (tree) -> Array[tree]
      def entries_in(document)
        refuse("the recording has no list of `answers`") unless document.is_a?(Hash)
        unless document.fetch("format", FORMAT) == FORMAT
          refuse("the recording's `format` is not #{FORMAT}", hint: "a later release of Railgauge may have made it")
        end

        entries = document["answers"]
        entries.is_a?(Array) ? entries : refuse("the recording has no list of `answers`")
      end

      #: (tree, number: Integer) -> Answer
      def answer_of(entry, number:)
        raise InputError, "an answer must be an object with `method` and `url`" unless entry.is_a?(Hash)

        AnswerReader.new(entry.except("method", "url"), recorded: true).read(entry["method"], entry["url"])
      rescue InputError => error
        refuse("in answer #{number}, #{error.message}", hint: error.hint)
      end

      #: (Answer) -> Hash[String, tree]
      def entry_of(answer)
        pattern = answer.pattern
        reply = answer.reply
        headers = reply.headers.sort.to_h { |name, values| [name, values.one? ? values.fetch(0) : values] }
        fields = {
          "method" => pattern.verb, "url" => pattern.url.to_s, "operation" => pattern.operation,
          "with" => pattern.content, "takes" => reply.seconds, "connecting" => reply.connecting_seconds,
          "status" => reply.status, "headers" => headers
        } #: Hash[String, tree]
        fields.compact.merge(body_of(reply))
      end

      # As data only where that loses nothing but spaces, as it would the last digit of 1.10.
      #: (Reply) -> Hash[String, tree]
      def body_of(reply)
        body = reply.body
        return {} if body.empty?
        return {"base64" => [body].pack("m0")} unless Content.text?(body)

        data = Content.json(body) if reply.headers.key?("content-type")
        (data && same_numbers?(body)) ? {"json" => data} : {"body" => System::Utf8.labelled(body)}
      end

      #: (String) -> bool
      def same_numbers?(body)
        numbers = body.b.gsub(/"(?:[^"\\]++|\\.)*+"/n, "").scan(/-?\d[\d.eE+-]*/n).flatten
        numbers.all? { |number| JSON.parse("[#{number}]").fetch(0).to_s == number }
      rescue JSON::ParserError
        false
      end

      #: (String, ?line: Integer?, ?hint: String?) -> bot
      def refuse(message, line: nil, hint: START_AGAIN)
        raise InputError.new(message, at: Location.new(file: @path, line:), hint:)
      end
    end
  end
end
