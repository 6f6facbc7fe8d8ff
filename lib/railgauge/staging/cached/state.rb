# frozen_string_literal: true

require "digest/sha2"
require "zlib"

module Railgauge
  module Staging
    module Cached
      # What a step's inputs hold at the start of a slot's trials. The run's own copies of files are known by their
      # contents, and all other files by their inode, size and times.
      class State
        # A larger file gets a quicker checksum.
        MOST_HASHED_BYTES = 4 * 1024 * 1024 #: Integer
        ABSENT = "absent" #: String

        # @rbs @slot: Slot
        # @rbs @places: Places
        # @rbs @sources: Hash[String, String]
        # @rbs @staged_at: Time
        # @rbs @known: Hash[String, String]
        # @rbs @children: Hash[String, Array[String]]?
        # @rbs @latest_change: Time

        #: (Slot, Places) -> void
        def initialize(slot, places)
          @slot = slot
          @places = places
          @sources = slot.app_copy.sources
          @staged_at = System::Scratch.opened_at(slot.folder)
          @known = {}
          @children = nil
          @latest_change = Time.at(0)
        end

        #: (Array[String]) -> String
        def digest(inputs)
          sum = Digest::SHA256.new
          inputs.each { |input| sum << input << "\0" << (@known[input] ||= describe(input)) << "\0" }
          sum.hexdigest
        end

        # Whether any input that is not put back before a trial has changed since then, by the step or beside it.
        #: (Time) -> bool
        def changed_since?(time) = @latest_change >= time

        private

        #: (String) -> String
        def describe(input)
          look = input[0].to_s
          subject = input.byteslice(1..).to_s
          return database(subject) if look == Inputs::DATABASE

          subject.start_with?("/") ? outside(subject, look) : through_slot(@places.locate(subject), look)
        rescue SystemCallError => error
          error.is_a?(Errno::ENOENT) ? ABSENT : error.class.to_s
        end

        #: (String) -> String
        def database(name) = @slot.resources.databases.find { |copy| Inputs.name_of(copy) == name }&.digest.to_s

        #: (String, String) -> String
        def outside(path, look)
          stat = File.stat(path)
          listed = stat.directory? && look == Inputs::CONTENTS
          return "#{stat.ino} #{stat.mode}" unless stat.file? || listed

          changed_at = note_change(stat)
          "#{stat.ino} #{stat.mode} #{stat.size} #{changed_at.to_i}.#{changed_at.nsec}"
        end

        # A link may lead out of the copy, and where it leads counts too.
        #: (String, String) -> String
        def through_slot(path, look)
          real = (look == Inputs::PRESENCE && made_link?(path)) ? unfollowed(path) : real_path(path)
          return "#{real} #{outside(real, look)}" unless @places.in_scratch?(real)

          own = @places.from_root(real)
          "#{@places.portable(real)} #{own ? in_copy(own, look) : beside_copy(real, look)}"
        end

        # Whether the step has made a link there.
        #: (String) -> bool
        def made_link?(path)
          own = @places.from_root(unfollowed(path)) if File.symlink?(path)
          !own.nil? && !@sources.key?(own)
        end

        # As far as it exists.
        #: (String) -> String
        def real_path(path)
          File.realpath(path).b
        rescue SystemCallError
          unfollowed(path)
        end

        #: (String) -> String
        def unfollowed(path) = File.join(real_path(File.dirname(path)), File.basename(path))

        # The step may have changed the copy, so this looks at what the copy was made from.
        #: (String, String) -> String
        def in_copy(path, look)
          source = path.empty? ? @places.root : @sources[path]
          return ABSENT unless source

          stat = File.lstat(source)
          return "link #{@places.masked(File.readlink(source))}" if stat.symlink?
          return file(source, stat, look) unless stat.directory?

          if look == Inputs::CONTENTS
            listing(children.fetch(path.empty? ? "." : path, []))
          else
            "folder"
          end
        end

        #: (String, String) -> String
        def beside_copy(path, look)
          stat = File.stat(path)
          return "folder" if stat.directory? && look != Inputs::CONTENTS

          note_change(stat)
          stat.directory? ? listing(Dir.children(path)) : file(path, stat, look)
        end

        # A time that the run itself has given a file says nothing. Any other may decide what `make` does.
        #: (String, File::Stat, String) -> String
        def file(path, stat, look)
          case look
          when Inputs::CONTENTS then "#{stat.mode} #{stat.size} #{checksum(path, stat)}"
          when Inputs::STATUS then "#{stat.mode} #{stat.size} #{stat.mtime.to_r if stat.mtime < @staged_at}"
          else stat.mode.to_s
          end
        end

        #: (String, File::Stat) -> String
        def checksum(path, stat)
          return Digest::SHA256.file(path).hexdigest if stat.size <= MOST_HASHED_BYTES

          File.open(path, "rb") { |file| System::Caching::Entry.checksum(file) }.to_s
        end

        #: (Array[String]) -> String
        def listing(names) = names.map(&:b).sort.join("\0")

        #: () -> Hash[String, Array[String]]
        def children = @children ||= @sources.keys.group_by { |path| File.dirname(path) }

        #: (File::Stat) -> Time
        def note_change(stat) = stat.ctime.tap { |time| @latest_change = time if time > @latest_change }
      end
    end
  end
end
