# frozen_string_literal: true

module Railgauge
  module Config
    # The folder that relative paths start from.
    class Folder
      MAX_PATH_LENGTH = 4096 #: Integer

      attr_reader :path #: String

      #: () -> Folder
      def self.current = new(Dir.pwd)

      # Links are followed so that `..` means what it does to the system.
      #: (String) -> Folder
      def self.of_file(file) = new(File.realpath(File.dirname(file)))

      #: (String) -> void
      def initialize(path)
        @path = System::Utf8.labelled(path)
      end

      # The absolute path of a file or folder that exists. `suffix` is an ending that may have been left off.
      #: (Field, ?suffix: String) -> String
      def find(field, suffix: "")
        typed = field.text
        found = existing(typed, suffix:)
        return found if found

        hint = suggestion(typed) || general_hint(typed)
        field.refuse("#{field.label} #{Wording.quote(typed)} does not exist", hint:)
      end

      # An accent is one character or two, depending on the system that named the file.
      #: (String, ?suffix: String) -> String?
      def existing(typed, suffix: "")
        spellings = [typed, typed.unicode_normalize(:nfc), typed.unicode_normalize(:nfd)]
        candidates = spellings.flat_map { |spelling| [expand(spelling + suffix), expand(spelling)] }
        candidates.find { |candidate| File.exist?(candidate) }
      end

      #: (Field, ?suffix: String) -> String
      def find_file(field, suffix: "")
        file = find(field, suffix:)
        field.expected("a file", hint: "#{file} is not one") unless File.file?(file)
        field.expected("a readable file", hint: "check the permissions of #{file}") unless File.readable?(file)
        file
      end

      #: (Field) -> String
      def find_folder(field)
        folder = find(field)
        field.expected("a folder", hint: "#{folder} is not one") unless File.directory?(folder)
        folder
      end

      # Mends the first part of the path that is missing, from the names beside it.
      #: (String) -> String?
      def suggestion(typed)
        return if typed.size > MAX_PATH_LENGTH || !typed.valid_encoding?

        parts = typed.split("/")
        missing_at = parts.each_index.find { |index| !exist?(parts.take(index + 1).join("/")) }
        return unless missing_at

        parent = parts.take(missing_at).map { |part| "#{part}/" }.join
        meant = Wording.nearest(parts.fetch(missing_at), names_in(expand(parent)))
        return unless meant

        mended = [*parts.take(missing_at), meant, *parts.drop(missing_at + 1)]
        "did you mean `#{mended.join("/")}`?"
      end

      #: (String) -> bool
      def exist?(typed) = File.exist?(expand(typed))

      #: (String) -> String
      def expand(typed) = System::Utf8.labelled(File.absolute_path(expand_home(typed), path))

      private

      #: (String) -> String
      def expand_home(typed)
        tilde = typed[%r{\A~[^/]*}]
        return typed unless tilde

        System::Utf8.labelled(File.expand_path(tilde)) + typed.delete_prefix(tilde)
      rescue ArgumentError
        # There is no such user, so the `~` is part of a name.
        typed
      end

      #: (String) -> Array[String]
      def names_in(folder)
        Dir.children(folder, encoding: Encoding::UTF_8).select(&:valid_encoding?).sort
      rescue SystemCallError
        []
      end

      #: (String) -> String
      def general_hint(typed)
        return "separate folders with `/`, not a backslash" if typed.include?("\\")
        return "variables such as `$HOME` are not expanded, but `~` is" if typed.include?("$")
        return "check the path" if typed.start_with?("/", "~")

        "relative paths start from #{path.scrub}"
      end
    end
  end
end
