# frozen_string_literal: true

module Railgauge
  module Config
    # Reads a file as editors really save it, and gives UTF-8 text with Unix line ends.
    class SourceText
      MAX_BYTES = 1024 * 1024 #: Integer
      # UTF-32LE comes first because its mark starts with that of UTF-16LE.
      MARKED_ENCODINGS = %w[UTF-32LE UTF-32BE UTF-16LE UTF-16BE].freeze #: Array[String]
      CONTROL = /[\p{Cc}\uFFFE\uFFFF&&[^\t\n]]/ #: Regexp
      ODD_SPACE = /[\p{Zs}&&[^ ]]/ #: Regexp
      INVISIBLE = /[\u200B\u2060\uFEFF]/ #: Regexp

      # @rbs @path: String

      # Raises EncodingError if the bytes are not text.
      #: (String) -> String
      def self.decode(content)
        marked = MARKED_ENCODINGS.find { |encoding| content.byteslice(0, 4).to_s.b.start_with?("\uFEFF".encode(encoding).b) }
        text = marked ? content.encode("UTF-8", marked) : Folder.utf8(content)
        # Only the stray bytes are taken for Windows-1252, so that lines saved earlier as UTF-8 keep their meaning.
        text = text.scrub { |stray| stray.encode("UTF-8", "Windows-1252") } unless text.valid_encoding?
        text.delete_prefix("\uFEFF")
      end

      #: (String) -> void
      def initialize(path)
        @path = path
      end

      #: () -> String
      def read
        text = SourceText.decode(bytes).gsub(/\r\n?/, "\n")
        refuse_control_characters(text)
        with_plain_spaces(text)
      rescue EncodingError
        refuse("the file is not text in a known encoding", "save it as UTF-8")
      end

      private

      #: () -> String
      def bytes
        refuse("this is a folder, not an experiment file", "name a file in it, such as railgauge.yml") if File.directory?(@path)
        content = File.open(@path, "rb") { |file| file.read(MAX_BYTES + 1) } || ""
        refuse("the file is larger than 1 MB", "an experiment file is a few lines of YAML") if content.bytesize > MAX_BYTES
        content
      rescue Errno::ENOENT
        refuse("no such file", Folder.current.suggestion(@path) || "name an experiment file, or use `railgauge compare`")
      rescue SystemCallError => error
        refuse("the file cannot be read: #{Wording.reason(error)}", "check its path and permissions")
      end

      #: (String) -> void
      def refuse_control_characters(text)
        index = text.index(CONTROL) or return

        refuse("the file holds a control character", "remove it, and save the file as plain text in UTF-8",
          line: text[0, index].to_s.count("\n") + 1)
      end

      # Text pasted from a web page has spaces that YAML takes for letters. Within quotes they may be meant.
      #: (String) -> String
      def with_plain_spaces(text)
        text.gsub(/"[^"\n]*"|'[^'\n]*'|#{ODD_SPACE}|#{INVISIBLE}/o) do |found|
          next found if found.size > 1

          found.match?(INVISIBLE) ? "" : " "
        end
      end

      #: (String, String, ?line: Integer?) -> bot
      def refuse(message, hint, line: nil) = raise(InputError.new(message, at: Location.new(file: @path, line:), hint:))
    end
  end
end
