# frozen_string_literal: true

module Railgauge
  module Traffic
    # A file in a form.
    class Upload < Value
      MAX_BYTES = 64 * 1024 * 1024 #: Integer
      TYPES = {
        ".txt" => "text/plain", ".csv" => "text/csv", ".json" => "application/json", ".pdf" => "application/pdf", ".zip" => "application/zip",
        ".png" => "image/png", ".jpg" => "image/jpeg", ".jpeg" => "image/jpeg", ".gif" => "image/gif", ".webp" => "image/webp", ".svg" => "image/svg+xml"
      }.freeze #: Hash[String, String]

      attr_reader :name #: String
      attr_reader :content #: String
      attr_reader :type #: String

      #: (String, String, String?) -> Upload
      def self.of(name, content, type)
        raise InputError, "the upload #{name} is over 64 MB" if content.bytesize > MAX_BYTES
        raise InputError, "an upload's type must be like `image/png`" if type && !type.match?(%r{\A[\w.+-]+/[ -~]+\z})

        new(name: File.basename(name), content:, type: type || TYPES.fetch(File.extname(name).downcase, "application/octet-stream"))
      end

      #: (String) -> String
      def self.read(path)
        raise InputError.new("there is no file #{path} to upload", hint: "paths are relative to the scenario") unless File.file?(path)

        File.binread(path, MAX_BYTES + 1) || ""
      end

      #: () -> String
      def to_s = name

      #: (*untyped) -> bot
      def to_json(*_state) = raise(InputError, "a file can be sent only in `form:`")
    end
  end
end
