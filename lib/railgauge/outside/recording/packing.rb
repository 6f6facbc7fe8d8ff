# frozen_string_literal: true

require "stringio"
require "zlib"

module Railgauge
  module Outside
    module Recording
      # Reaches into a body that is itself a gzip file, where secrets would otherwise pass unseen.
      module Packing
        MAGIC = "\x1f\x8b".b.freeze #: String

        #: (String) -> String
        def self.unpacked(body)
          return body unless body.b.start_with?(MAGIC)

          Zlib::GzipReader.new(StringIO.new(body)).read(RecordingFile::MOST_BYTES).to_s
        rescue Zlib::Error
          body
        end

        # The block changes what the body holds.
        #: (String) { (String) -> String } -> String
        def self.rewrite(body)
          content = unpacked(body)
          changed = yield content
          return body if changed.b == content.b

          content.equal?(body) ? changed : Zlib.gzip(changed)
        end
      end
    end
  end
end
