# frozen_string_literal: true

module Railgauge
  module Traffic
    # A file in a form.
    class Upload < Value
      MAX_BYTES = 64 * 1024 * 1024 #: Integer
      VALID_TYPE = %r{\A[\w.+-]+/[ -~]+\z} #: Regexp
      UNKNOWN_TYPE = "application/octet-stream" #: String
      TYPES = {
        ".csv" => "text/csv",
        ".gif" => "image/gif",
        ".jpeg" => "image/jpeg",
        ".jpg" => "image/jpeg",
        ".json" => "application/json",
        ".pdf" => "application/pdf",
        ".png" => "image/png",
        ".svg" => "image/svg+xml",
        ".txt" => "text/plain",
        ".webp" => "image/webp",
        ".zip" => "application/zip"
      }.freeze #: Hash[String, String]

      attr_reader :name #: String
      attr_reader :content #: String
      attr_reader :type #: String

      # Without a type, the name's extension gives it.
      #: (String, content: String, type: String?) -> Upload
      def self.of(name, content:, type:)
        raise InputError, "the upload #{name} is over 64 MB" if content.bytesize > MAX_BYTES
        raise InputError, "an upload's type must be like `image/png`" if type && !VALID_TYPE.match?(type)

        type ||= TYPES.fetch(File.extname(name).downcase, UNKNOWN_TYPE)
        new(name: File.basename(name), content:, type:)
      end

      # The bytes as they are, and only enough of them to tell that there are too many.
      #: (String) -> String
      def self.read(path)
        return File.binread(path, MAX_BYTES + 1) || "" if File.file?(path)

        raise InputError.new("there is no file #{path} to upload", hint: "paths are relative to the scenario")
      end

      #: () -> String
      def to_s = name

      #: (?JSON::State?) -> bot
      def to_json(_state = nil)
        raise InputError, "a file can be sent only in `form:`"
      end
    end
  end
end
