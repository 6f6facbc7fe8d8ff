# frozen_string_literal: true

require "uri"

module Railgauge
  module Config
    # Reads `allow`, into absolute paths and "host:port", or just Workload::ALLOW_ALL.
    class AllowReader
      MAX_ENTRIES = 256 #: Integer
      FORMS = "write a path, `HOST:PORT`, a URL or `all`" #: String
      PLAINLY_A_PATH = %r{\A(/|~|\.\.?(/|\z))} #: Regexp
      FILE_URL = %r{\A(?:file|unix):(?://(?:localhost)?)?(?=/)}i #: Regexp
      LIKE_A_HOST = /\A(localhost|[\w-]+(\.[\w-]+)+)\z/i #: Regexp

      # @rbs @folder: Folder

      # `all` makes every other entry needless.
      #: (Array[String]) -> Array[String]
      def self.joined(entries) = entries.include?(Workload::ALLOW_ALL) ? [Workload::ALLOW_ALL] : entries.uniq

      #: (Folder) -> void
      def initialize(folder)
        @folder = folder
      end

      #: (Field) -> Array[String]
      def read(field)
        items = field.list
        if items.size > MAX_ENTRIES
          field.refuse("allow has #{items.size} entries, and the most is #{MAX_ENTRIES}",
            hint: "name a folder in place of its files")
        end
        AllowReader.joined(items.map { |item| entry(item) })
      end

      private

      #: (Field) -> String
      def entry(field)
        text = field.text.strip
        return Workload::ALLOW_ALL if field.word == Workload::ALLOW_ALL

        refuse_unprintable(field, text)
        return path(field, path_of_url(text)) if text.match?(FILE_URL)
        return path(field, text) if text.match?(PLAINLY_A_PATH)

        first_part = text[%r{\A[^/]*}].to_s
        return Address.new(field).host_and_port if first_part.include?(":")

        refuse_ambiguous(field, first_part) unless @folder.exist?(first_part)
        path(field, text)
      end

      #: (String) -> String
      def path_of_url(url) = URI::RFC2396_Parser.new.unescape(url.sub(FILE_URL, ""))

      #: (Field, String) -> void
      def refuse_unprintable(field, text)
        field.expected("one entry in each item", hint: "write a list, like `[a, b]`") if text.match?(/\p{Cc}/)
      end

      # These would pass as the names of files that do not exist yet, and open nothing that was meant.
      #: (Field, String) -> void
      def refuse_ambiguous(field, name)
        as_path = "or `./#{name}` for a path"
        if Field::BOOLEANS.key?(name.downcase)
          field.expected("what to open", hint: FORMS)
        elsif name.match?(/\A\d+\z/)
          field.refuse("allow has the port #{name} with no host", hint: "write `localhost:#{name}`, #{as_path}")
        elsif name.match?(LIKE_A_HOST)
          field.refuse("allow has #{Wording.quote(name)}, which could be a host or a path",
            hint: "write `#{name}:443` or `https://#{name}` for a host, #{as_path}")
        elsif name.start_with?("@")
          field.refuse("allow cannot name an abstract socket", hint: "have it listen on a file or a port, #{as_path}")
        end
      end

      #: (Field, String) -> String
      def path(field, typed)
        field.expected("a path", hint: "this one is too long") if typed.bytesize > Folder::MAX_PATH_LENGTH
        field.expected("a path", hint: "write it in UTF-8, with no NUL") if !typed.valid_encoding? || typed["\0"]
        @folder.existing(typed) || new_path(field, typed)
      end

      #: (Field, String) -> String
      def new_path(field, typed)
        if typed.include?("$")
          field.expected("a path", hint: "variables such as `$HOME` are not expanded, but `~` is")
        elsif typed.include?("*")
          field.refuse("allow takes no wildcard", hint: "a folder opens all that is in it; name each host")
        elsif typed.match?(%r{,\s|,[/~]|\s[/~]})
          field.expected("one entry in each item", hint: "write a list, like `[a, b]`, or repeat --allow")
        end
        @folder.expand(typed)
      end
    end
  end
end
