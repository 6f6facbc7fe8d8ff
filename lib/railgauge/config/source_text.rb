# frozen_string_literal: true

module Railgauge
  module Config
    # Reads an experiment file as editors really save it, and gives text with Unix line ends and plain spaces.
    class SourceText
      MAX_BYTES = 1024 * 1024 #: Integer
      CONTROL = /[\p{Cc}\uFFFE\uFFFF&&[^\t\n]]/ #: Regexp
      QUOTED = /"[^"\n]*"|'[^'\n]*'/ #: Regexp
      QUOTED_OR_ODD_SPACE = Regexp.union(QUOTED, Spaces::ODD, Spaces::INVISIBLE) #: Regexp

      # @rbs @path: String

      #: (String) -> void
      def initialize(path)
        @path = path
      end

      #: () -> String
      def read
        text = read_file.gsub(/\r\n?/, "\n")
        refuse_control_characters(text)
        with_plain_spaces(text)
      end

      private

      #: () -> String
      def read_file
        if File.directory?(@path)
          refuse("this is a folder, not an experiment file", hint: "name a file in it, such as railgauge.yml")
        end
        System::TextFile.read(@path, most_bytes: MAX_BYTES) do
          refuse("the file is larger than 1 MB", hint: "an experiment file is a few lines of YAML")
        end
      rescue Errno::ENOENT
        suggestion = Folder.current.suggestion(@path)
        refuse("no such file", hint: suggestion || "name an experiment file, or use `railgauge compare`")
      rescue SystemCallError => error
        refuse("the file cannot be read: #{System::Reason.of(error).downcase}", hint: "check its path and permissions")
      end

      #: (String) -> void
      def refuse_control_characters(text)
        index = text.lines.index { |line| line.match?(CONTROL) }
        return unless index

        refuse("the file holds a control character",
          hint: "remove it, and save the file as plain text in UTF-8", line: index + 1)
      end

      # YAML takes an odd space for a letter. Within quotes it may be meant.
      #: (String) -> String
      def with_plain_spaces(text)
        text.gsub(QUOTED_OR_ODD_SPACE) { |piece| piece.match?(QUOTED) ? piece : Spaces.plain(piece) }
      end

      #: (String, hint: String, ?line: Integer?) -> bot
      def refuse(message, hint:, line: nil)
        raise InputError.new(message, at: Location.new(file: @path, line:), hint:)
      end
    end
  end
end
