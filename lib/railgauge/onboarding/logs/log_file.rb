# frozen_string_literal: true

require "zlib"

module Railgauge
  module Onboarding
    module Logs
      # Streams a log, plain or gzipped, as stretches of whole lines. No more than two stretches are ever in memory.
      class LogFile
        STRETCH_BYTES = 128 * 1024 #: Integer
        GZIP = "\x1F\x8B".b.freeze #: String

        attr_reader :path #: String
        # Of the file as it lies on the disk.
        attr_reader :size #: Integer
        # Why it could not be read to its end.
        attr_reader :damage #: String?

        #: (String) -> void
        def initialize(path)
          @path = path
          @size = File.size(path)
          @damage = nil
        end

        # Yields bytes, which last only for that call, and how far into the file they reach. A line longer than a
        # stretch loses its middle. Left to the GC, the strings would take 60 MB more.
        #: () { (String, Integer) -> void } -> void
        def each_stretch
          rest = "".b
          each_piece do |piece, position|
            lines, tail = split_at_last_break(piece)
            piece.clear
            unless lines.empty?
              yield lines.prepend(rest), position
              [lines, rest].each(&:clear)
            end
            rest << tail if rest.bytesize < STRETCH_BYTES
            tail.clear
          end
        end

        private

        # Into copies, which share no memory with it.
        #: (String) -> [String, String]
        def split_at_last_break(piece)
          piece.tr!("\r", "\n") if piece.include?("\r")
          length = (piece.rindex("\n") || -1) + 1
          [piece.unpack1("a#{length}").to_s, piece.unpack1("@#{length}a*").to_s]
        end

        # The last one ends with a line break.
        #: () { (String, Integer) -> void } -> void
        def each_piece(&)
          (File.binread(path, GZIP.bytesize) == GZIP) ? each_inflated_piece(&) : each_plain_piece(&)
        end

        # PowerShell's `>` writes UTF-16.
        #: () { (String, Integer) -> void } -> void
        def each_plain_piece
          File.open(path, "rb:BOM|UTF-8:UTF-8", invalid: :replace) do |file|
            while (piece = file.gets(nil, STRETCH_BYTES))
              piece.force_encoding(Encoding::BINARY)
              yield file.eof? ? piece << "\n" : piece, file.pos
            end
          end
        end

        # A file that was appended to, or joined with `cat`, has several members.
        #: () { (String, Integer) -> void } -> void
        def each_inflated_piece
          piece = "".b
          File.open(path, "rb") do |file|
            each_inflated_part(file) do |part|
              piece << part
              part.clear
              next if piece.bytesize < STRETCH_BYTES

              yield piece, file.pos
              piece = "".b
            end
          end
          yield piece << "\n", size
        end

        #: (File) { (String) -> void } -> void
        def each_inflated_part(file)
          until file.eof?
            member = Zlib::GzipReader.new(file)
            yield member.readpartial(STRETCH_BYTES) until member.eof?
            file.pos -= member.unused.to_s.bytesize
            member.finish
          end
        rescue Zlib::Error, EOFError => error
          @damage = error.message
        end
      end
    end
  end
end
