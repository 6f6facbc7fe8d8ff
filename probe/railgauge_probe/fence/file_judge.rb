# frozen_string_literal: true

require_relative "hook"
require_relative "path_check"
require_relative "spawn_judge"

module RailgaugeProbe
  module Fence
    # Stands in front of each method of Ruby's core that can change a file, where the kernel cannot fence. Pathname,
    # FileUtils, Tempfile and Logger are built on these.
    module FileJudge
      def self.install
        Hook.share(WriteRules::OPEN, WriteRules::SHARED_TEMP, PathCheck::ALWAYS_OPEN)
        hook_openers
        hook_changers
        SpawnJudge.install
      end

      # File inherits the class methods of IO, except in JRuby, where it has some of its own.
      def self.hook_openers
        [Kernel, Kernel.singleton_class].each { |owner| Hook.around(owner, [:open], "FileJudge.open") }
        Hook.around(File, [:initialize], "FileJudge.open")
        [IO, File].each do |owner|
          Hook.around(owner, [:reopen], "FileJudge.reopen")
          Hook.around(owner.singleton_class, [:sysopen], "FileJudge.open")
          Hook.around(owner.singleton_class, [:read, :readlines, :foreach], "FileJudge.read")
          Hook.around(owner.singleton_class, [:write, :binwrite], "FileJudge.write")
          Hook.around(owner.singleton_class, [:copy_stream], "FileJudge.copy")
        end
      end

      def self.hook_changers
        files = File.singleton_class
        Hook.around(files, [:delete, :unlink], "FileJudge.remove")
        Hook.around(files, [:chmod, :chown, :utime, :truncate], "FileJudge.change")
        implemented = [:lchmod, :lchown, :lutime].select { |name| File.respond_to?(name) }
        Hook.around(files, implemented, "FileJudge.change_link")
        Hook.around(files, [:mkfifo], "FileJudge.make")
        [:rename, :link, :symlink].each { |name| Hook.around(files, [name], "FileJudge.#{name}") }
        Hook.around(File, [:chmod, :chown], "FileJudge.change_open_file")
        Hook.around(Dir.singleton_class, [:mkdir], "FileJudge.make")
        Hook.around(Dir.singleton_class, [:rmdir, :delete, :unlink], "FileJudge.remove")
      end

      def self.open(_receiver, arguments)
        open_first(arguments, OpenMode.flags(arguments[1], arguments.last)) if arguments.size > 1
        yield
      end

      def self.reopen(stream, arguments)
        return yield if arguments.empty? || (arguments.one? && arguments.first.respond_to?(:to_io))

        open_first(arguments, OpenMode.flags(arguments[1], arguments.last, OpenMode.of_stream(stream)))
        yield
      end

      # Even a read may be given a mode.
      def self.read(_receiver, arguments)
        open_first(arguments, OpenMode.flags(nil, arguments.last)) if arguments.last.is_a?(Hash)
        yield
      end

      def self.write(_receiver, arguments)
        open_first(arguments, OpenMode.flags(nil, arguments.last, OpenMode::REPLACING)) if arguments.any?
        yield
      end

      def self.copy(_receiver, arguments)
        PathCheck.open(arguments[1], OpenMode::REPLACING) unless arguments[1].respond_to?(:to_io)
        yield
      end

      def self.make(_receiver, arguments)
        PathCheck.make(arguments.first)
        yield
      end

      def self.remove(_receiver, arguments)
        paths = arguments.map { |argument| PathCheck.change(argument, false) }
        yield.tap { paths.each { |path| PathCheck.release(path) } }
      end

      def self.change(_receiver, arguments)
        arguments.each { |argument| PathCheck.change(argument, true) }
        yield
      end

      def self.change_link(_receiver, arguments)
        arguments.each { |argument| PathCheck.change(argument, false) }
        yield
      end

      # One that was made from a descriptor has no path of its own.
      def self.change_open_file(file, _arguments)
        descriptor = "/proc/self/fd/#{file.fileno}"
        PathCheck.change((RUBY_ENGINE == "ruby" && File.symlink?(descriptor)) ? descriptor : file, true)
        yield
      end

      def self.rename(_receiver, arguments)
        old_path = PathCheck.change(arguments[0], false)
        PathCheck.replace(arguments[1])
        yield.tap { PathCheck.release(old_path) }
      end

      # A hard link would be a way to write to its file. Told that this lies on another disk, programs copy it.
      def self.link(_receiver, arguments)
        PathCheck.make(arguments[1])
        linked = PathCheck.real_path(arguments[0], true)
        raise Errno::EXDEV, linked if linked && File.exist?(linked) && !PathCheck.permit?(linked)

        yield
      end

      def self.symlink(_receiver, arguments)
        PathCheck.make(arguments[1])
        yield
      end

      def self.open_first(arguments, flags)
        arguments[0] = PathCheck.open(arguments[0], flags)
      end
      private_class_method :hook_openers, :hook_changers, :open_first
    end
  end
end
