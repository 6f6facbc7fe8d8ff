# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Staging
    # The folder of a lone script or command, as it was when the run began. That may be a folder of any size, such as
    # the home folder. So what fits in a small allowance is copied, and the rest is linked, to be read and not written.
    class LooseSnapshot
      MOST_COPIED_FILES = 1000 #: Integer
      MOST_COPIED_BYTES = 64 * 1024 * 1024 #: Integer
      # Every trial checks each link.
      MOST_ENTRIES = 20_000 #: Integer
      # A program must be able to write here, so one that is too large to copy starts empty.
      WRITTEN = %w[log tmp .cache].freeze #: Array[String]

      attr_reader :folder #: String
      # Where the files really are.
      attr_reader :origin #: String

      # @rbs @allowance: CopyAllowance

      #: (Workload, String) -> void
      def initialize(workload, folder)
        @folder = folder
        @origin = System::Utf8.labelled(File.realpath(workload.root))
        @allowance = CopyAllowance.new(files: MOST_COPIED_FILES, bytes: MOST_COPIED_BYTES)
        FileUtils.mkdir_p(File.join(folder, AppCopy::OUTSIDE))
        names_in_order(workload).each { |name| add(name) }
      end

      private

      # The script comes first, since what it requires and writes is found from where it really is. Then come the other
      # files, and last the folders.
      #: (Workload) -> Array[String]
      def names_in_order(workload)
        names = Dir.children(origin, encoding: "UTF-8").sort - [AppCopy::OUTSIDE]
        refuse(workload) if names.size > MOST_ENTRIES
        words = [workload.script&.delete_prefix("#{workload.root}/"), *workload.command.to_a].compact
        named = words.map { |word| word.delete_prefix("./").partition("/").first } & names
        folders, files = (names - named).partition { |name| File.directory?(File.join(origin, name)) }
        named + files + folders
      end

      #: (String) -> void
      def add(name)
        source = File.join(origin, name)
        target = File.join(folder, name)
        if worth_copying?(name) && @allowance.take?(source)
          copy(source, target)
        elsif WRITTEN.include?(name) && File.directory?(source)
          Dir.mkdir(target)
        else
          File.symlink(source, target)
        end
      end

      # Hidden folders hold history, keys and the settings of tools.
      #: (String) -> bool
      def worth_copying?(name)
        return false if name == Store::DefaultFolder::PARENT || System::Scratch.folder?(name)

        hidden_folder = name.start_with?(".") && File.directory?(File.join(origin, name))
        !hidden_folder || WRITTEN.include?(name)
      end

      # A file that goes away meanwhile is passed over. So is a scratch folder, which may hold this very copy.
      #: (String, String) -> void
      def copy(source, target)
        return if System::Scratch.folder?(source)

        stat = File.lstat(source)
        if stat.directory?
          Dir.mkdir(target)
          Dir.each_child(source, encoding: "UTF-8") { |name| copy(File.join(source, name), File.join(target, name)) }
        elsif stat.symlink?
          File.symlink(link_target(source), target)
        else
          Snapshot.copy_file(source, target, stat)
        end
      rescue Errno::ENOENT
        nil
      end

      # A relative link that stays within the folder stays within each copy.
      #: (String) -> String
      def link_target(link)
        written = System::Utf8.labelled(File.readlink(link))
        absolute = File.absolute_path(written, File.dirname(link))
        Relocation.within?(absolute, origin) ? written : absolute
      end

      #: (Workload) -> bot
      def refuse(workload)
        raise InputError.new(
          "#{origin} has more than #{MOST_ENTRIES} entries, and each variant needs a folder like it",
          at: workload.location, hint: "run it in a smaller folder, with the workload's `dir`"
        )
      end
    end
  end
end
