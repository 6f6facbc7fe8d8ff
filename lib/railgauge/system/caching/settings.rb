# frozen_string_literal: true

module Railgauge
  module System
    module Caching
      # What the user has said about the cache's entries.
      module Settings
        LIMIT = "RAILGAUGE_CACHE_LIMIT" #: String
        SKIP = "RAILGAUGE_NO_CACHE" #: String
        USUAL_LIMIT = "4GB" #: String
        SIZE = /\A(?<amount>\d+(?:\.\d+)?) ?(?:(?<unit>[mg])(?:i?b)?)?\z/i #: Regexp
        SIZE_HINT = "write it as 500MB or 10GB, or as 0 to keep nothing" #: String
        NO = /\A(0|false|no|off)?\z/i #: Regexp

        # For all entries together. A bare number is of megabytes, as everywhere.
        #: () -> Integer
        def self.limit_bytes
          text = Utf8.scrubbed(ENV[LIMIT].to_s).strip
          size = SIZE.match(text.empty? ? USUAL_LIMIT : text)
          raise InputError.new("#{LIMIT} is not a size", hint: SIZE_HINT) unless size

          megabytes = size[:amount].to_f * (size[:unit].to_s.casecmp?("g") ? 1024 : 1)
          (megabytes * 1024 * 1024).to_i
        end

        # For the rest of this process, and those that it starts.
        #: () -> void
        def self.skip = ENV.store(SKIP, "1")

        # Whether entries are read. A run that skips them still replaces them.
        #: () -> bool
        def self.reads? = Utf8.scrubbed(ENV[SKIP].to_s).strip.match?(NO) && limit_bytes.positive?
      end
    end
  end
end
