# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Store
    # Keeps a run folder to one process at a time, and keeps Railgauge out of a folder that holds the user's own files.
    class FolderLock
      ADVICE = "give --out a new or empty folder" #: String
      # What an empty folder may hold: a start that was cut short, or what a file manager left.
      HARMLESS = %w[.gitignore .plan.json.partial .DS_Store].freeze #: Array[String]

      # @rbs @folder: RunFolder

      #: (RunFolder) -> void
      def initialize(folder)
        @folder = folder
      end

      # Makes the folder if need be.
      #: [T] () { () -> T } -> T
      def hold
        handle = open_folder
        begin
          refuse_second_writer unless handle.flock(File::LOCK_EX | File::LOCK_NB)
          yield
        ensure
          handle.close
        end
      end

      private

      #: () -> String
      def path = @folder.path

      #: () -> File
      def open_folder
        FileUtils.mkdir_p(path)
        raise InputError.new("#{path} holds other files, and no run", hint: ADVICE) if foreign?

        File.new(path)
      rescue Errno::EEXIST, Errno::ENOTDIR, Errno::ENOENT, Errno::ENAMETOOLONG,
        Errno::EACCES, Errno::EPERM, Errno::EROFS => error
        raise InputError.new("cannot use #{path} as a run folder: #{System::Reason.of(error)}", hint: ADVICE)
      end

      #: () -> bool
      def foreign?
        return false if @folder.started?
        return true if (Dir.children(path) - HARMLESS).any?

        gitignore = File.join(path, ".gitignore")
        File.exist?(gitignore) && File.binread(gitignore) != RunFolder::IGNORE_ALL
      end

      #: () -> bot
      def refuse_second_writer
        raise InputError.new("another Railgauge is writing to #{path}",
          hint: "wait for it, or choose another --out", code: :run_locked)
      end
    end
  end
end
