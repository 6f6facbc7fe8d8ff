# frozen_string_literal: true

module Railgauge
  module Staging
    module Cached
      # Turns a step's trail into a list of its inputs: each is a letter, and a portable path or a database's name.
      class Inputs
        CONTENTS = "r" #: String
        STATUS = "s" #: String
        PRESENCE = "e" #: String
        DATABASE = "d" #: String
        PORT = "p" #: String
        SOCKET = "u" #: String
        BLIND = "b" #: String

        # @rbs @slot: Slot
        # @rbs @places: Places
        # @rbs @notes: Array[String]
        # @rbs @known_files: Array[String]

        #: (Datastores::DatabaseCopy) -> String
        def self.name_of(database) = System::Cache.key(database.key)

        # The contents of `known_files` are in the step's key already.
        #: (Slot, Places, Trail, known_files: Array[String]) -> void
        def initialize(slot, places, trail, known_files:)
          @slot = slot
          @places = places
          @notes = trail.notes
          @known_files = known_files.map(&:b)
        end

        # Nil if it has read what no later run could check.
        #: () -> Array[String]?
        def list
          return if @notes.include?(BLIND)

          looks = (file_notes + searched_folders).map { |note| portable(note) }
          return if looks.include?(nil)

          of_files = without_repeats(looks.compact.uniq - [""])
          (of_files + databases.map { |database| DATABASE + Inputs.name_of(database) }).sort
        end

        # Those that it has connected to. A socket's file does not tell whose it is.
        #: () -> Array[Datastores::DatabaseCopy]
        def databases
          by_socket = @notes.any? { |note| note.start_with?(SOCKET) }
          @slot.resources.databases.select do |database|
            by_socket || database.ports.any? { |port| @notes.include?("#{PORT}#{port}") }
          end
        end

        private

        #: () -> Array[String]
        def file_notes = @notes.select { |note| note.start_with?(CONTENTS, STATUS, PRESENCE) }

        # The warden does not see where a program, or a file to `require`, was sought in vain.
        #: () -> Array[String]
        def searched_folders
          on_path = @slot.commands.plain_ruby.env["PATH"].to_s.b.split(":").grep(%r{\A/}n)
          loaded = @notes.select { |note| note.start_with?(CONTENTS) && note.end_with?(".rb") }
          beside = loaded.map { |note| File.dirname(subject_of(note)) }.uniq.reject { |path| @places.from_root(path) }
          (on_path + beside).map { |folder| CONTENTS + folder }
        end

        # Empty for a note that does not matter.
        #: (String) -> String?
        def portable(note)
          path = subject_of(note)
          return "" if @places.own?(path) || @known_files.include?(path)

          named = @places.portable(path)
          return "#{note[0]}#{named}".b if named

          "" unless File.file?(path)
        end

        # Outside the slot, one look at a file says all.
        #: (Array[String]) -> Array[String]
        def without_repeats(looks)
          outside, inside = looks.partition { |look| look[1] == "/" }
          read, others = outside.partition { |look| look.start_with?(CONTENTS) }
          unread = others.map { |look| subject_of(look) }.uniq - read.map { |look| subject_of(look) }
          inside + read + unread.map { |path| PRESENCE + path }
        end

        #: (String) -> String
        def subject_of(note) = note.byteslice(1..).to_s
      end
    end
  end
end
