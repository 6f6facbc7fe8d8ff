# frozen_string_literal: true

require "zlib"

module Railgauge
  module Traffic
    module Http
      # Undoes a response's Content-Encoding, so that its text can be checked.
      module Compression
        # Reads both the gzip and the zlib header.
        WRAPPED = Zlib::MAX_WBITS + 32 #: Integer
        # Some servers send deflate with no header at all.
        RAW = -Zlib::MAX_WBITS #: Integer

        #: (String, String?, max_bytes: Integer) -> String
        def self.undo(bytes, encoding, max_bytes:)
          return bytes if encoding.nil? || bytes.empty?

          case encoding.downcase
          when "identity", "" then bytes
          when "gzip", "x-gzip" then inflate(bytes, WRAPPED, max_bytes)
          when "deflate" then inflate(bytes, zlib_header?(bytes) ? WRAPPED : RAW, max_bytes)
          else refuse_encoding(encoding)
          end
        end

        # By RFC 1950, the first two bytes name the deflate method and make a multiple of 31.
        #: (String) -> bool
        def self.zlib_header?(bytes)
          header = bytes.getbyte(0).to_i * 256 + bytes.getbyte(1).to_i
          names_deflate = header & 0x0f00 == 0x0800
          names_deflate && (header % 31).zero?
        end

        #: (String, Integer, Integer) -> String
        def self.inflate(bytes, window_bits, max_bytes)
          stream = Zlib::Inflate.new(window_bits)
          begin
            drain(stream, bytes, max_bytes)
          rescue Zlib::Error => error
            raise NoResponse, "the reply is malformed: its body does not inflate (#{error.message})"
          ensure
            stream.reset
            stream.close
          end
        end

        # Piece by piece, since a few kilobytes can inflate to gigabytes.
        #: (Zlib::Inflate, String, Integer) -> String
        def self.drain(stream, bytes, max_bytes)
          text = "".b
          stream.inflate(bytes) do |piece|
            text << piece
            raise NoResponse, "the response is over 64 MB once inflated" if text.bytesize > max_bytes
          end
          raise NoResponse, "the reply is malformed: its compressed body is cut short" unless stream.finished?

          text
        end

        #: (String) -> bot
        def self.refuse_encoding(encoding)
          raise NoResponse.new(
            "the body is encoded as #{encoding[0, 40].inspect}, which cannot be checked",
            hint: "ask for gzip or deflate only in Accept-Encoding"
          )
        end
        private_class_method :zlib_header?, :inflate, :drain, :refuse_encoding
      end
    end
  end
end
