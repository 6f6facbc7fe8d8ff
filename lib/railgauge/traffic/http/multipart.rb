# frozen_string_literal: true

module Railgauge
  module Traffic
    module Http
      # Encodes a form that holds files, with the bytes that a browser would send.
      #
      # The gems send other forms (bench/client_libraries.rb). multipart-post takes twice the CPU and cuts a file's
      # name at a quote. http-form_data takes four times, and its order of fields scrambles an array of hashes.
      module Multipart
        # Fixed, so that every variant gets the same bytes.
        BOUNDARY = "RailgaugeBoundary7c1f0e5ba94d4c38" #: String
        CONTENT_TYPE = "multipart/form-data; boundary=#{BOUNDARY}".freeze #: String
        SEPARATOR = "--#{BOUNDARY}".freeze #: String
        ESCAPES = {'"' => "%22", "\r" => "%0D", "\n" => "%0A"}.freeze #: Hash[String, String]

        #: (Form) -> String
        def self.encode(form)
          body = "".b
          form.fields.each do |name, value|
            body << part_head(name, value).b << part_content(name, value) << "\r\n"
          end
          body << "#{SEPARATOR}--\r\n"
        end

        #: (String, String | Upload) -> String
        def self.part_head(name, value)
          head = "#{SEPARATOR}\r\nContent-Disposition: form-data; name=#{quote(name)}"
          return "#{head}\r\n\r\n" unless value.is_a?(Upload)

          "#{head}; filename=#{quote(value.name)}\r\nContent-Type: #{value.type}\r\n\r\n"
        end

        #: (String, String | Upload) -> String
        def self.part_content(name, value)
          content = value.is_a?(Upload) ? value.content.b : value.b
          return content unless content.include?(SEPARATOR)

          raise InputError, "the field #{name} holds the text that separates a form's parts"
        end

        #: (String) -> String
        def self.quote(text) = %("#{text.gsub(/["\r\n]/, ESCAPES)}")
        private_class_method :part_head, :part_content, :quote
      end
    end
  end
end
