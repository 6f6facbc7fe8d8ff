# frozen_string_literal: true

module Railgauge
  module Config
    # The folder that relative paths start from.
    class Folder
      attr_reader :path #: String

      # Under LANG=C, Ruby labels file names and arguments as ASCII or binary, and they would not join with UTF-8 text.
      #: (String) -> String
      def self.utf8(text) = text.dup.force_encoding(Encoding::UTF_8)

      #: () -> Folder
      def self.current = new(Dir.pwd)

      #: (String) -> void
      def initialize(path)
        @path = Folder.utf8(path)
      end

      # The absolute path of a file or folder that exists. `suffix` is an ending that may have been left off.
      #: (Field, ?suffix: String) -> String
      def find(field, suffix: "")
        typed = field.text
        # An accent is one character or two, depending on the system that named the file.
        spellings = [typed, typed.unicode_normalize(:nfc), typed.unicode_normalize(:nfd)]
        candidates = spellings.flat_map { |text| [expand(text + suffix), expand(text)] }
        candidates.find { |candidate| File.exist?(candidate) } ||
          field.refuse("#{field.label} #{Wording.quote(typed)} does not exist", hint: suggestion(typed) || where_from(typed))
      end

      #: (Field, ?suffix: String) -> String
      def file(field, suffix: "")
        found = find(field, suffix:)
        field.expected("a file", hint: "#{found} is not one") unless File.file?(found)
        field.expected("a readable file", hint: "check the permissions of #{found}") unless File.readable?(found)
        found
      end

      # Mends the first part of the path that is missing, from the names beside it.
      #: (String) -> String?
      def suggestion(typed)
        return if typed.size > 4096 || !typed.valid_encoding?

        parts = typed.split("/")
        index = parts.each_index.find { |last| !File.exist?(expand(parts.take(last + 1).join("/"))) }
        return unless index

        parent = parts.take(index).map { |part| "#{part}/" }.join
        name = Wording.nearest(parts.fetch(index), children(expand(parent))) or return
        "did you mean `#{parent}#{[name, *parts.drop(index + 1)].join("/")}`?"
      end

      #: (String) -> String
      def expand(typed)
        home = typed[%r{\A~[^/]*}]
        full = home ? Folder.utf8(File.expand_path(home)) + typed.delete_prefix(home) : typed
        Folder.utf8(File.absolute_path(full, path))
      rescue ArgumentError
        # There is no such user, so the `~` is part of a name.
        Folder.utf8(File.absolute_path(typed, path))
      end

      private

      #: (String) -> Array[String]
      def children(folder)
        Dir.children(folder, encoding: Encoding::UTF_8).select(&:valid_encoding?).sort
      rescue SystemCallError
        []
      end

      #: (String) -> String
      def where_from(typed)
        return "separate folders with `/`, not a backslash" if typed.include?("\\")
        return "variables such as `$HOME` are not expanded, but `~` is" if typed.include?("$")

        typed.start_with?("/", "~") ? "check the path" : "relative paths start from #{path.scrub}"
      end
    end
  end
end
